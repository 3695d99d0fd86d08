"""Trains and tests recipes side by side, for `gist_experiment`."""
