"""Drivers that know no game."""
