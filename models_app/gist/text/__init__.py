"""Reads the layout of a judgment: sections, paragraphs, sentences, dates and numbers."""
