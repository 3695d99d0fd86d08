"""The members of a classifier, and how each is trained."""
