"""Compiles with numba, and keeps the machine code for the next process."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
F = TypeVar("F", bound=Callable[..., Any])

# numba notices a change to a function's own file but not to what it calls, so each version of
# the sources gets a cache folder of its own.
_HERE = Path(__file__).parent
_VERSION = hashlib.sha256(b"".join(p.read_bytes() for p in sorted(_HERE.glob("*.py")))).hexdigest()
_CACHE = Path(os.environ.get("NUMBA_CACHE_DIR", _HERE / "__pycache__")) / _VERSION[:16]
numba.config.CACHE_DIR = str(_CACHE)  # type: ignore[attr-defined]


def compiled(function: F) -> F:
    """For helpers. They allocate nothing, and reference counting would triple their cost."""
    return cast(F, numba.njit(error_model="numpy", _nrt=False)(function))  # type: ignore[call-overload]


def entry_point(function: F) -> F:
    """For what Python calls: cached on disk, and other threads run meanwhile."""
    return cast(F, numba.njit(cache=True, nogil=True, error_model="numpy")(function))
