"""Squad Seven: a slapping race in the jungle, by day and by night."""
