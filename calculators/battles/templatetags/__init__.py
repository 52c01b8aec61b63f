"""What the unit rows need beyond their text."""
