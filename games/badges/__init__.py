"""Badges, gilded queens and the steps of the path. All follow from finished games."""
