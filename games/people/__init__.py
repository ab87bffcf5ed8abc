"""A player's settings, and each change of kind: merging, handing over, removal and erasure."""
