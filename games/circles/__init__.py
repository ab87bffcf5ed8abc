"""A family, a class or a club: its members, standings, children and game days."""
