"""The rules page and the guided game."""
