"""Reads legal facts from a text: its case, its parties, and the statutes that it cites."""
