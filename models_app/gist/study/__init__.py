"""The published study's method: represent each unit, classify it in its context, and vote."""
