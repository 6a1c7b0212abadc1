"""`companion run`: the table joined to real time, devices, the disk and the panel."""
