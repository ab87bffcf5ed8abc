"""Requests, by who is reading."""

from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from accounts.models import User


class Request(HttpRequest):
    htmx: HtmxDetails


class SignedIn(Request):
    user: User


def reader(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None
