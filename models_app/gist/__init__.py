"""Proposes the sentences of a judgment that make up its gist. Start at `model`."""
