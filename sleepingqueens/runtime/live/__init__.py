"""Tells browsers that something changed. A signal between processes holds nothing of a game."""
