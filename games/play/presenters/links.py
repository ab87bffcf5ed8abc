from functools import lru_cache

from django.urls import reverse


@lru_cache(maxsize=8192)
def path_to(route: str, *arguments: str) -> str:
    """`reverse`, remembered: a table has the same links after every move."""
    return reverse(route, args=arguments)
