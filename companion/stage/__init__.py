"""The lights and the sound, which know no game."""
