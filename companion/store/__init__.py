"""What the data folder holds: saved games, the history and the key."""
