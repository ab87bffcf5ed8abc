"""Compiles the playouts into numba's cache."""

from .warm_up import warm_up

warm_up()
