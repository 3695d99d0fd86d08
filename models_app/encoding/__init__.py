"""Sentence vectors from a frozen transformer, kept on disk once made."""
