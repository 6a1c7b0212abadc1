"""What `companion doctor` looks at, and how it says so."""
