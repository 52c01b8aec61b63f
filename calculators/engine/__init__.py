"""Exact maths, with no Django."""
