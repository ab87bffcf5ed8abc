"""Each channel has a `send`, which takes a player and one nudge for each topic."""
