"""The rules that a host picks: one tap on a preset, or the separate switches."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from games.engine import RULE_SETS, Rules

PRESETS = ("classic", "box", "little", "house")
NORMAL = "normal"  # a published game, with either reading and either number of queens


class RuleChoice(NamedTuple):
    """Its fields are those of the forms, and of the rows that store one."""

    rules: str = "guide"  # which reading of the printed rules
    edition: str = "classic"
    equations: str = "sums"
    win_by: str = "either"
    preset: str = ""  # the one that was tapped, if any

    @classmethod
    def of(cls, holder: object) -> "RuleChoice":
        return cls(*(getattr(holder, name) for name in cls._fields))

    @classmethod
    def from_rules(cls, rules: Rules) -> "RuleChoice":
        reading = next((name for name, known in RULE_SETS.items() if known[:2] == rules[:2]), "")
        return cls(reading, rules.edition, rules.equations, rules.win_by)

    @property
    def engine(self) -> Rules:
        more = {"edition": self.edition, "equations": self.equations, "win_by": self.win_by}
        return RULE_SETS[self.rules]._replace(**more)

    @property
    def is_house(self) -> bool:
        """Whether it departs from every published game, and so counts for no rating."""
        return (self.equations, self.win_by) != ("sums", "either")

    @property
    def kind(self) -> str:
        """The preset that these rules amount to, whichever was tapped."""
        if self.preset == "little":
            return "little"
        if self.is_house:
            return "house"
        if self.rules == "publisher":
            return "box"
        return "classic" if (self.rules, self.edition) == ("guide", "classic") else "house"

    def as_form(self) -> dict[str, Any]:
        switches = RuleChoice() if self.preset == "little" else self  # House rules starts afresh
        return switches._asdict() | {"preset": self.preset or self.kind}

    def changed_by(self, sent: Mapping[str, Any]) -> "RuleChoice":
        """A preset overrules the switches that it hides. Whatever is left out stays."""
        given = {name: sent[name] for name in self._fields if sent.get(name)}
        switched = self._replace(**{"preset": ""} | given) if given else self
        if switched.preset == NORMAL:
            published = RuleChoice(switched.rules, switched.edition)
            return published._replace(
                preset=NORMAL if published.kind == "house" else published.kind
            )
        return {
            "classic": RuleChoice(preset="classic"),
            "box": RuleChoice("publisher", switched.edition, preset="box"),
            "little": RuleChoice(win_by="queens", preset="little"),
        }.get(switched.preset, switched)
