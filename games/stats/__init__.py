"""Ratings, boards, profiles, histories and exports."""
