"""Every write. locks.py gives the order in which locks are taken."""
