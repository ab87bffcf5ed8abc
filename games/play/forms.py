"""Forms for making a table and for finding games in a history."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.avatars import AVATARS
from accounts.forms import KindNickname, NicknameField
from accounts.names import key_of, listed_names, member_names
from accounts.nicknames import clean_nickname
from games.engine import RULE_SETS
from games.engine.errors import excerpt
from games.engine.rules import OPTIONS

from . import limits
from .characters import CHARACTERS
from .models import PACES
from .presenters.options import DEADLINES, PACE_NAMES
from .rule_choice import NORMAL, PRESETS, RuleChoice

LEVELS = {level: character.level for level, character in CHARACTERS.items()}
_SWITCHES = {"public": "is_public", "rated": "wants_rating", "memory": "from_memory"}


def _count(label: Any, numbers: range, **options: Any) -> forms.TypedChoiceField:
    choices = [(n, str(n)) for n in numbers]
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=int, widget=forms.RadioSelect, **options
    )


class NicknameForm(KindNickname, forms.Form):
    nickname = NicknameField()


class JoinForm(NicknameForm):
    avatar = forms.ChoiceField(choices=AVATARS, required=False)


class OptionField(forms.ChoiceField):
    """Its refusal names the option, and the values that it can have."""

    def __init__(self, name: str, values: Iterable[str]) -> None:
        choices = {value: value for value in values}
        super().__init__(choices=choices, required=False, initial=next(iter(choices)))
        self.option, self.known = name, ", ".join(choices)

    def validate(self, value: str) -> None:
        if value and not self.valid_value(value):
            said = _("“%(field)s” cannot be “%(found)s”. It can be: %(known)s.")
            values = {"field": self.option, "found": excerpt(value), "known": self.known}
            raise forms.ValidationError(said, "invalid_choice", values)


class RulesForm(forms.Form):
    preset = OptionField("preset", (*PRESETS, NORMAL))
    rules = OptionField("rules", RULE_SETS)
    edition = OptionField("edition", OPTIONS["edition"])
    equations = OptionField("equations", OPTIONS["equations"])
    win_by = OptionField("win_by", OPTIONS["win_by"])

    def choice(self, before: RuleChoice | None = None) -> RuleChoice:
        return (before or RuleChoice()).changed_by(self.cleaned_data)

    def shown(self) -> dict[str, Any]:
        """What its chips show, also where a link or a program gave only some of the fields."""
        given = self.data if self.is_bound else self.initial
        fields = {n: f for n, f in self.fields.items() if isinstance(f, OptionField)}
        known = {n: given[n] for n, f in fields.items() if n in given and f.valid_value(given[n])}
        return RuleChoice().changed_by(known).as_form()

    def chip(self) -> str:
        """Which of the three is chosen."""
        preset = str(self.shown()["preset"])
        return preset if preset in ("little", "house") else NORMAL

    def has_more(self) -> bool:
        """Whether something is chosen that would be folded away."""
        shown, usual = self.shown(), RuleChoice()
        return (shown["rules"], shown["edition"]) != (usual.rules, usual.edition)

    def rule_errors(self) -> str:
        return " ".join(
            str(error) for name in RuleChoice._fields for error in self.errors.get(name, ())
        )


class QuickGameForm(RulesForm, NicknameForm):
    bots = _count(_("Bots"), range(1, 5), required=False, empty_value=1)
    level = forms.ChoiceField(label=_("Bot level"), choices=LEVELS, required=False)


class TermsForm(RulesForm):
    """What the host may change until the deal."""

    seats = _count(_("Players"), range(2, 6), required=False, empty_value=None, initial=2)
    # Translators: How much time there is for a move.
    pace = forms.ChoiceField(label=_("Pace"), choices=PACE_NAMES, required=False, initial="none")
    public = forms.BooleanField(label=_("Public: list it in the lobby for anyone"), required=False)
    rated = forms.BooleanField(
        label=_("Rated, if only members play, each on their own device"), required=False
    )
    memory = forms.BooleanField(
        label=_("From memory: do not mark queens who went back to sleep"), required=False
    )

    def has_more(self) -> bool:
        is_unusual = super().has_more() or self["pace"].value() in dict(DEADLINES)
        return is_unusual or any(self[name].value() for name in _SWITCHES)

    def changes(self) -> dict[str, Any]:
        """By the names of a table's options. A browser leaves out a switch that is off."""
        data = self.cleaned_data
        chosen = {"size": data["seats"]} | {name: data[name] for name in RuleChoice._fields}
        changes = {option: value for option, value in chosen.items() if value}
        changes |= {"pace": PACES[data["pace"]]} if data["pace"] else {}
        sent = [name for name in _SWITCHES if name in self.data or "switches" in self.data]
        return changes | {_SWITCHES[name]: data[name] for name in sent}


class NamesInput(forms.TextInput):
    """Takes many fields of one name as if they were one, with commas."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        sent = data.getlist(name) if hasattr(data, "getlist") else [data.get(name, "")]
        return ", ".join(filter(None, sent))


class NewGameForm(TermsForm, NicknameForm):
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
    here = forms.CharField(
        # Translators: Players who share this device.
        label=_("Here with me"),
        required=False,
        max_length=400,
        widget=NamesInput,
    )
    open_hands = forms.BooleanField(
        label=_("Show everyone’s cards on this device, so a grown-up can help"), required=False
    )

    def has_more(self) -> bool:
        return super().has_more() or "bots" in self.errors

    def carried(self) -> list[forms.BoundField]:
        names = ("nickname", "invite", "here", "open_hands", "bots", "level")
        return [
            self[name] for name in names if (self.data if self.is_bound else self.initial).get(name)
        ]

    def names_here(self) -> list[str]:
        """The names of the others on this device, as typed."""
        return listed_names(self["here"].value() or "")

    def clean_here(self) -> list[str]:
        names = [clean_nickname(name) for name in self.names_here()]
        return names or [""] * ("together" in self.data)  # that page is for two at least

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        data = self.cleaned_data
        names = [*member_names(data["invite"]), *self.ticked_invitees()]
        data["invitees"] = list({key_of(name): name for name in names}.values())
        data["deadline"] = PACES[data["pace"] or ("3d" if data["public"] else "none")]
        coming = 1 + data["bots"] + len(data["invitees"]) + len(data["here"])
        data["seats"] = data["seats"] or min(max(2, coming), limits.SEATS)
        if data["bots"] >= data["seats"]:
            self.add_error("bots", _("Leave a seat for yourself: choose fewer bots."))
        elif coming > limits.SEATS:
            self.add_error(None, _("A table has five seats at most."))
        elif coming > data["seats"]:
            self.add_error("seats", _("There are not enough seats for everyone you invited."))

    def ticked_invitees(self) -> list[str]:
        return list(self.data.getlist("guest")) if hasattr(self.data, "getlist") else []
