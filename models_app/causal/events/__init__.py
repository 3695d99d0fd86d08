"""What a clause is about, and what happens to it."""
