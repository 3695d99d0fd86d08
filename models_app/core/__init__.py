"""What every model shares: its protocol, its card, its recipes and its files."""
