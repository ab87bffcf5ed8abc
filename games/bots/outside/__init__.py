"""Runs someone's own program as a bot. It needs only the standard library and its own modules,
since a site offers this package as a download."""
