"""Prints figures beside their targets."""

import statistics
from collections.abc import Sequence

import psutil

missed: list[str] = []


def figure(
    name: str,
    value: float,
    unit: str = "",
    *,
    most: float | None = None,
    least: float | None = None,
) -> None:
    target = (
        f"at most {most:g}"
        if most is not None
        else f"at least {least:g}"
        if least is not None
        else ""
    )
    miss = (most is not None and value > most) or (least is not None and value < least)
    if miss:
        missed.append(name)
    shown = f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
    print(f"  {name:<66} {shown:>8} {unit:<5} {target} {'MISSED' * miss}".rstrip(), flush=True)


def p95(samples: Sequence[float]) -> float:
    return statistics.quantiles(samples, n=20)[-1]


def processor_seconds(processes: Sequence[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:4]) for process in processes)
