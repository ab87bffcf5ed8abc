"""A pasted class list: split into a grid, a guess at its names, and the names that are ticked."""
