"""Nudges: one class for each kind of them, and one module for each channel."""
