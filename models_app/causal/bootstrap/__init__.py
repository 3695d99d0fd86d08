"""Self-training: labels that are made from connectives, and then round by round."""
