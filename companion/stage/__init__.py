"""Turns events and states into light and sound."""
