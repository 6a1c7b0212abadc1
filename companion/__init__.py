"""The table: its loop, games, stage, sound, saved games and command line."""
