"""The calculators, one Django app each, and all that they share."""
