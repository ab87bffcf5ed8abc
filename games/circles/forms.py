from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.avatars import AVATARS
from accounts.forms import LooksForm
from accounts.nicknames import clean_line, require_kind_name
from accounts.zones import by_offset, zone_names
from games.play.characters import on_offer
from games.play.forms import LEVELS, RulesForm
from games.play.presenters.options import PACE_NAMES

from . import limits


class CircleForm(forms.Form):
    name = forms.CharField(
        label=_("The circle’s name"),
        max_length=limits.NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    avatar = forms.ChoiceField(choices=AVATARS, required=False, initial="rainbow")

    def clean_name(self) -> str:
        name = clean_line(self.cleaned_data["name"])
        if not name:
            raise forms.ValidationError(forms.Field.default_error_messages["required"])
        require_kind_name(name)
        return name


class ChildForm(LooksForm):
    def clean_nickname(self) -> str:
        """What a keeper types for their own children is not filtered."""
        if not (name := str(self.cleaned_data["nickname"])):
            raise forms.ValidationError(forms.Field.default_error_messages["required"])
        return name


class SettingsForm(RulesForm, CircleForm):
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=lambda: [(name, name) for name in zone_names()],
        required=False,
        help_text=_("The circle’s weeks and months begin at midnight there."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["time_zone"].widget = forms.Select(choices=by_offset(self.initial["time_zone"]))

    def changes(self) -> dict[str, str]:
        given = {name: value for name, value in self.cleaned_data.items() if value}
        return {"picture" if name == "avatar" else name: value for name, value in given.items()}


class DayForm(RulesForm):
    pace = forms.ChoiceField(choices=PACE_NAMES, required=False, initial="live")
    rounds = forms.TypedChoiceField(
        label=_("Rounds"),
        choices=[(n, str(n)) for n in range(1, limits.ROUNDS + 1)],
        coerce=int,
        initial=2,
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": _("A game day has one to ten rounds.")},
    )
    bot = forms.ChoiceField(
        label=_("Fill small tables up to four with bots?"),
        choices=lambda: {"": _("No bots")} | {level: LEVELS[level] for level in on_offer()},
        required=False,
        initial="",
        widget=forms.RadioSelect,
    )
