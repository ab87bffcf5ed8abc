"""Writes. games/play/services/locks.py gives the order in which locks are taken."""
