"""Writes. games/services/locks.py gives the order in which locks are taken."""
