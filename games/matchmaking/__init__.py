"""“Find me a game”: seats two people who asked for the same pace."""
