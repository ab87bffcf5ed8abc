"""The filters of a history."""

from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.play.presenters.options import PRESET_NAMES


def _day(label: Any) -> forms.DateField:
    sane = [MinValueValidator(date(2000, 1, 1)), MaxValueValidator(date(2999, 1, 1))]
    widget = forms.DateInput({"type": "date"})
    return forms.DateField(
        label=label, required=False, input_formats=["%Y-%m-%d"], validators=sane, widget=widget
    )


class HistoryForm(forms.Form):
    # As typed: only the history can tell whether a name means a person or a bot.
    opponent = forms.CharField(label=_("Opponent"), required=False, max_length=30)
    result = forms.ChoiceField(
        label=_("Result"),
        choices={
            "": pgettext_lazy("result, in a filter", "Any"),
            "won": pgettext_lazy("games that were", "Won"),
            "lost": pgettext_lazy("games that were", "Lost"),
        },
        widget=forms.RadioSelect,
        required=False,
    )
    size = forms.TypedChoiceField(
        label=_("Players"),
        choices={"": pgettext_lazy("number of players, in a filter", "Any")}
        | {n: str(n) for n in range(2, 6)},
        coerce=int,
        empty_value=None,
        widget=forms.RadioSelect,
        required=False,
    )
    rules = forms.ChoiceField(
        label=_("Rules"),
        choices={"": pgettext_lazy("rules, in a filter", "Any")} | PRESET_NAMES,
        widget=forms.RadioSelect,
        required=False,
    )
    # Translators: A filter’s first date.
    since = _day(_("From"))
    # Translators: A filter’s last date.
    until = _day(_("To"))
    before = forms.DateTimeField(required=False, widget=forms.HiddenInput)

    def clean_before(self) -> Any:
        before = self.cleaned_data["before"]
        return before if before and 2000 <= before.year < 3000 else None
