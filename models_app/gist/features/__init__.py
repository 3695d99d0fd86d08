"""Turns each sentence of a judgment into a row of numbers."""
