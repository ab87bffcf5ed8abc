"""`hard`: search over sampled hidden cards, guided by a tuned policy. See docs/bots.md."""

from .search import choose

__all__ = ["choose"]
