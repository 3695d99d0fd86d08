"""Earlier cases: who cites them, what is quoted, and which gists say the same."""
