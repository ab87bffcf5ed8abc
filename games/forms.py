"""Forms for making a table and for finding games in a history."""

from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.translation import gettext_lazy as _

from accounts.names import key_of

from .models import PACES
from .presenters.options import PACE_NAMES, RULE_NAMES
from .presenters.people import CHARACTERS

LEVELS = {level: character.level for level, character in CHARACTERS.items()}


def _count(label: Any, numbers: range, **options: Any) -> forms.TypedChoiceField:
    choices = [(n, str(n)) for n in numbers]
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=int, widget=forms.RadioSelect, **options
    )


def _day(label: Any) -> forms.DateField:
    sane = [MinValueValidator(date(2000, 1, 1)), MaxValueValidator(date(2999, 1, 1))]
    widget = forms.DateInput({"type": "date"})
    return forms.DateField(
        label=label, required=False, input_formats=["%Y-%m-%d"], validators=sane, widget=widget
    )


class QuickGameForm(forms.Form):
    bots = _count(_("Bots"), range(1, 5), required=False, empty_value=1)
    level = forms.ChoiceField(label=_("Bot level"), choices=LEVELS, required=False)


class NewGameForm(forms.Form):
    seats = _count(_("Players"), range(2, 6), initial=2)
    bots = _count(_("Bots"), range(5), required=False, empty_value=0, initial=0)
    level = forms.ChoiceField(
        label=_("Bot level"),
        choices=LEVELS,
        required=False,
        initial="baseline",
        widget=forms.RadioSelect,
    )
    invite = forms.CharField(
        label=_("Invite by name"),
        help_text=_("Separate names with commas. You will also get a link to send."),
        required=False,
        max_length=200,
    )
    pace = forms.ChoiceField(
        label=_("Pace"),
        choices={"": _("No deadline (3 days a move at a public table)"), **PACE_NAMES},
        required=False,
        widget=forms.RadioSelect,
    )
    rules = forms.ChoiceField(
        label=_("Rules"),
        choices=RULE_NAMES,
        required=False,
        initial="guide",
        widget=forms.RadioSelect,
    )
    public = forms.BooleanField(label=_("Public: list it in the lobby for anyone"), required=False)
    rated = forms.BooleanField(label=_("Rated, if no bot is playing at the start"), required=False)
    memory = forms.BooleanField(
        label=_("From memory: do not mark queens who went back to sleep"), required=False
    )

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        data = self.cleaned_data
        names = [*data["invite"].replace(",", " ").split(), *self.ticked_guests()]
        data["guests"] = list({key_of(name): name for name in names}.values())
        data["deadline"] = PACES[data["pace"] or ("3d" if data["public"] else "none")]
        if data["bots"] >= data["seats"]:
            self.add_error("bots", _("Leave a seat for yourself: choose fewer bots."))
        elif 1 + data["bots"] + len(data["guests"]) > data["seats"]:
            self.add_error("seats", _("There are not enough seats for everyone you invited."))

    def ticked_guests(self) -> list[str]:
        return list(self.data.getlist("guest")) if hasattr(self.data, "getlist") else []


class HistoryForm(forms.Form):
    opponent = forms.CharField(label=_("Opponent"), required=False, max_length=30)
    result = forms.ChoiceField(
        label=_("Result"),
        choices={"": _("Any"), "won": _("Won"), "lost": _("Lost")},
        widget=forms.RadioSelect,
        required=False,
    )
    size = forms.TypedChoiceField(
        label=_("Players"),
        choices=[("", _("Any")), *((n, str(n)) for n in range(2, 6))],
        coerce=int,
        empty_value=None,
        widget=forms.RadioSelect,
        required=False,
    )
    since = _day(_("From"))
    until = _day(_("To"))
    before = forms.DateTimeField(required=False, widget=forms.HiddenInput)

    def clean_opponent(self) -> str:
        """As typed: only the history can tell whether a name means a person or a bot."""
        return str(self.cleaned_data["opponent"])

    def clean_before(self) -> Any:
        before = self.cleaned_data["before"]
        return before if before and 2000 <= before.year < 3000 else None
