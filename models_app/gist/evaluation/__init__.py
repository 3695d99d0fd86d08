"""Measures proposed gists against the true ones."""
