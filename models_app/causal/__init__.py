"""Finds pairs of Japanese clauses, and scores them as cause and effect. Start at `model`."""
