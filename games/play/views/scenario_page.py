"""A scenario's page, or its fragment."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from .fragments import fragment
from .game_page import cards_to_explain
from .readers import Request


def scenario_page(
    request: Request, page: str, table: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """`page` extends play/scenario.html, and `table` extends play/felt_and_side.html."""
    if request.htmx:
        response = fragment(request, table, context, status=status)
        response["HX-Replace-Url"] = context["own_url"]
        return response
    around = {"table_template": table, "every_card": cards_to_explain(context)}
    return render(request, page, context | around, status=status)
