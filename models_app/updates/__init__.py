"""Quick updates: a linear correction over a finished model, and the evidence that judges it."""
