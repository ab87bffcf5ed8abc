"""Running a site, with no word of the game."""
