"""Every read longer than a line."""
