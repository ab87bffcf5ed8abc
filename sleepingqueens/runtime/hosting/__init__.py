"""What `setup` and `upgrade` do to a Debian or Ubuntu server."""
