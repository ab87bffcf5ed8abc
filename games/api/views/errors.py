"""Every failure of the API, as a code and a sentence."""

import logging

from django.core.exceptions import BadRequest, SuspiciousOperation
from django.db import OperationalError
from django.http import HttpRequest, JsonResponse
from ninja.errors import AuthenticationError, HttpError, ValidationError

from games.engine.errors import excerpt
from games.play.refusals import Refused
from games.play.services.damage import is_to_blame

log = logging.getLogger(__name__)
_RETRY_SECONDS = {"too_many_requests": 1, "too_many_games_today": 3600}


def error(status: int, code: str, message: str) -> JsonResponse:
    response = JsonResponse({"code": code, "message": message}, status=status)
    if status in (429, 503):
        response["Retry-After"] = _RETRY_SECONDS.get(code, 10)
    if status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


def explain(request: HttpRequest, fault: Exception | type[Exception]) -> JsonResponse:
    if isinstance(fault, Refused):
        return error(fault.status, fault.code, str(fault))
    if isinstance(fault, AuthenticationError):
        said = "Send “Authorization: Bearer TOKEN”, with a token in force from /settings/bots/."
        return error(401, "bad_token", said)
    if isinstance(fault, ValidationError):
        first = fault.errors[0]
        return error(422, "bad_field", f"“{excerpt(str(first['loc'][-1]))}”: {first['msg']}.")
    if isinstance(fault, HttpError):
        return error(400, "bad_json", "The body must be a JSON object, in UTF-8.")
    if isinstance(fault, BadRequest | SuspiciousOperation):
        return error(400, "bad_request", "The request's address or headers cannot be read.")
    if isinstance(fault, OperationalError):
        return error(503, "busy", "The site is busy just now. Send the same request again.")
    game_id = request.resolver_match and request.resolver_match.kwargs.get("id")
    if isinstance(fault, Exception) and game_id and is_to_blame(game_id, fault):
        return error(409, "damaged_game", "What is stored of this game is damaged.")
    log.exception("A request to the API failed")
    return error(500, "server_error", "Something went wrong on our side.")
