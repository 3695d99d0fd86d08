"""What this machine has and lacks. Nothing here creates, changes or downloads anything."""
