"""Replays, reviews and uploaded records."""
