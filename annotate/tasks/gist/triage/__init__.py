"""Which judgments matter, and which gists each offers."""
