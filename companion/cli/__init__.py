"""The `companion` command: one module for each sub-command."""
