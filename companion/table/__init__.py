"""The table loop and all that it decides. Everything here runs on the loop's one thread."""
