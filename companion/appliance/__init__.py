"""The table as a box that boots: systemd, power, its address, and checks of its wiring."""
