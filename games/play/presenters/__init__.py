"""A seat's view, as sentences and things to draw."""
