"""The published method: represent each unit, classify it in its context, and vote."""
