"""Positions from simulated games whose answer follows from what the solver can see."""
