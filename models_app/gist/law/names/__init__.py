"""Finds the people and private companies that a judgment names, and masks them."""
