"""Cards, bags and urns."""
