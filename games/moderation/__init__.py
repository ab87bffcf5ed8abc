"""Blocking and reporting players."""
