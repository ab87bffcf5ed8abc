"""Rooms, seats, invitations, moves, clocks and the table; who may see and reach whom."""
