"""Template helpers. They are built in, so no template needs `load`."""

import secrets
from collections.abc import Hashable, Iterable
from datetime import datetime
from functools import lru_cache
from typing import Any

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils import timezone, translation
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django_stubs_ext import StrOrPromise

from accounts import repeats
from accounts.avatars import AVATARS, FACES, faces_with
from accounts.browser import known_guests
from accounts.expected import FIELD as READER
from accounts.models import User
from accounts.selectors import unconfirmed_address, verified_address
from games.engine import POINTS, Card, Queen
from games.moderation.models import Report
from games.notifications.channels import push
from games.notifications.kinds.games import headline_of
from games.play.characters import REMARKS
from games.play.models import Seat
from games.play.presenters import links, options, people, times, words
from games.play.rule_choice import RuleChoice
from games.play.selectors import access
from games.play.selectors.tables import Occupant
from games.site import styles
from games.site.places import Places, places_for
from sleepingqueens.runtime import qr
from sleepingqueens.runtime.live.passes import pass_for

register = template.Library()
register.filter("name", words.name_of)
register.filter("help", words.card_help)
register.filter("help_without_points", words.help_without_points)
register.filter("listed", words.listed)
register.filter("label", words.move_label)
register.filter("options", options.option_labels)
register.filter("departures", options.departures)
register.filter("choice", lambda rules: RuleChoice.from_rules(rules))
register.filter("picture_name", lambda key: FACES[key])
register.filter("cast", people.cast)
register.filter("hoards", people.hoards)
register.simple_tag(headline_of)
register.filter("time_until", times.time_until)
register.filter("roughly", lambda deadline: times.time_until(deadline, depth=1))
register.simple_tag(links.path_to, name="path")
register.simple_tag(styles.tokens, name="look")

register.simple_tag(options.chips, name="chips_of_terms")
register.simple_tag(pass_for, name="socket_pass")
register.simple_tag(known_guests, name="known_guests")
register.simple_tag(lambda: settings.LANGUAGES, name="languages")
register.simple_tag(qr.picture, name="qr")
register.simple_tag(verified_address, name="has_address")
register.simple_tag(unconfirmed_address)
register.simple_tag(lambda: Report.objects.filter(is_open=True).count(), name="open_reports")
register.simple_tag(lambda: Report.Reason.choices, name="report_reasons")
register.simple_tag(push.public_key, name="push_key")

_CROPS = {"card": "0 0 100 140", "face": "8 8 84 84", "icon": "0 0 24 24", "trophy": "0 0 100 90"}


@register.simple_tag
@lru_cache(maxsize=256)
def art(name: str, crop: str = "card") -> SafeString:
    """One drawing from the sprite. All are in one file, so no request betrays a card."""
    return format_html(
        '<svg class="art-{}" viewBox="{}" aria-hidden="true"><use href="{}#{}"/></svg>',
        crop,
        _CROPS[crop],
        static("games/art.svg"),
        name,
    )


@register.simple_tag
def character_words() -> dict[str, StrOrPromise]:
    """The Kings' names and the bots' remarks, for the table's scripts."""
    kings = {key: name for key, name in AVATARS.items() if key.startswith("king-")}
    remarks = {f"{bot}-{on}": said for bot in REMARKS for on, said in REMARKS[bot].items()}
    return {**kings, **remarks}


@register.simple_tag
def fan(*names: str) -> SafeString:
    """A few cards for show. A queen's has her points."""
    return part({}, "fan", tuple((name, POINTS.get(name)) for name in names))  # type: ignore[call-overload]


@register.simple_tag
def once(key: object = "") -> SafeString:
    """Makes a form's second tap do nothing. Without a `key`, each rendering is a new wish."""
    return format_html(
        '<input type="hidden" name="{}" value="{}">', repeats.FIELD, key or secrets.token_hex(8)
    )


@register.simple_tag(takes_context=True)
def as_reader(context: template.Context) -> str:
    """In a form that would make a guest, if its player had been signed out meanwhile."""
    name = context["user"].get_username()
    return format_html('<input type="hidden" name="{}" value="{}">', READER, name) if name else ""


@register.simple_tag
def faces(chosen: str) -> SafeString:
    offered = faces_with(chosen).items()
    return part({}, "faces", tuple((key, str(name), key == chosen) for key, name in offered))


@register.simple_tag(takes_context=True)
def way_back(context: template.Context) -> str:
    """Where signing in from this page should end."""
    request = context["request"]
    if request.path.startswith("/accounts/"):
        return str(request.GET.get("next") or request.POST.get("next") or "/")
    return str(request.get_full_path())


@register.simple_tag(takes_context=True)
def part(context: Any, name: str, item: Hashable = None) -> SafeString:
    """Render templates/parts/<name>.html, which may depend on `it` and the language alone."""
    return _render(name, _language(context), item)


@register.simple_tag
def places_of(user: object) -> Places:
    return places_for(user if isinstance(user, User) else None)


@register.filter
def whose_side(user: object) -> tuple[str, str] | None:
    return (user.avatar, user.name) if isinstance(user, User) and user.is_local else None


@register.filter
def has_lobby(user: object) -> bool:
    return places_of(user).has_lobby


@register.simple_tag(takes_context=True)
def parts(context: Any, name: str, items: Iterable[Hashable]) -> SafeString:
    language = _language(context)
    return mark_safe("".join([_render(name, language, item) for item in items]))


@register.simple_tag(takes_context=True)
def moment(context: template.Context, when: datetime) -> SafeString:
    """With its zone. Unless the account chose that zone, times.js may correct it to the browser's."""
    chosen = getattr(context.get("user"), "time_zone", "")
    return format_html(
        '<time datetime="{}" data-guessed-zone="{}">{} {}</time>',
        timezone.localtime(when).isoformat(timespec="seconds"),
        "" if chosen else timezone.get_current_timezone_name(),
        times.date_and_time(when),
        times.zone_label(when),
    )


def _language(context: Any) -> str:
    """A table names its own, since asking Django for each of its parts is slow."""
    return str(context.get("parts_language") or translation.get_language())


@lru_cache(maxsize=0 if settings.DEBUG else 12_000, typed=True)
def _render(name: str, language: str, item: Hashable) -> SafeString:
    given = {"it": item, "parts_language": language}
    context = template.Context(given, use_l10n=False)  # parts have only small whole numbers
    html = template.Engine.get_default().get_template(f"parts/{name}.html").render(context)
    return mark_safe(" ".join(html.split()))


@register.filter
def may(user: object, right: str) -> bool:
    return access.may(user if isinstance(user, User) else None, access.Right(right))


@register.filter
def besides(players: list[people.Player], seat: int | None) -> list[people.Player]:
    """Everyone else, or the player if they are still alone."""
    return [player for player in players if player.number != seat] or players


@register.filter
def why_left(seat: Seat | Occupant) -> str:
    return "timed_out" if seat.timed_out else "called_away" if seat.was_called_away else ""


@register.filter
def labels(players: list[people.Player]) -> str:
    return words.listed(player.label for player in players)


@register.filter
def winners(players: list[people.Player]) -> str:
    return words.listed(player.label for player in players if player.seat.rank == 1)


@register.filter
def worth(thing: Card | Queen) -> str:
    return str(POINTS[thing]) if isinstance(thing, Queen) else ""


@register.filter
def seconds_left(deadline: datetime) -> str:
    return str(max(0, round((deadline - timezone.now()).total_seconds())))
