"""Writes. Locks are taken in this order: a user, a circle, then games."""
