from functools import cache
from importlib.resources import files


@cache
def zone_names() -> frozenset[str]:
    """From the tzdata package, so that every machine of a site knows the same ones."""
    return frozenset(files("tzdata").joinpath("zones").read_text().split())
