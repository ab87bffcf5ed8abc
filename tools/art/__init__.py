"""Draws games/static/games/art.svg. A card is 100 by 140, with the face near (50, 56)."""
