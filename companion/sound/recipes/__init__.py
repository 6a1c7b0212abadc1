"""How each sound is made."""
