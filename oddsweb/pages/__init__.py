"""The pages around the calculators."""
