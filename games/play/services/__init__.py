"""Every write to a game. locks.py gives the order in which locks are taken."""
