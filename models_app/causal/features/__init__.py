"""Turns a pair of clauses into a row of numbers."""
