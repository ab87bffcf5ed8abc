"""Compiles with numba, and keeps the machine code for the next process."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from games.bots.readiness import cache_for_these_sources

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
F = TypeVar("F", bound=Callable[..., Any])

_CACHE = cache_for_these_sources()  # with none, each process compiles for itself
numba.config.CACHE_DIR = str(_CACHE or "")  # type: ignore[attr-defined]


def compiled(function: F) -> F:
    """For helpers. They allocate nothing, and reference counting would triple their cost."""
    return cast(F, numba.njit(error_model="numpy", _nrt=False)(function))  # type: ignore[call-overload]


def entry_point(function: F) -> F:
    """For what Python calls: cached on disk, and other threads run meanwhile."""
    return cast(F, numba.njit(cache=bool(_CACHE), nogil=True, error_model="numpy")(function))
