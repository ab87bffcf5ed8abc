"""A row or a form that was read a while ago writes only what was changed in it since."""

from typing import Any, Self

from django import forms
from django.db import models


class RemembersWhatWasRead(models.Model):
    _as_read: dict[str, Any] | None = None

    class Meta:
        abstract = True

    @classmethod
    def from_db(cls, db: str | None, field_names: Any, values: Any, **options: Any) -> Self:
        row = super().from_db(db, field_names, values, **options)
        row._as_read = dict(zip(field_names, values, strict=True))
        return row

    def refresh_from_db(
        self, using: Any = None, fields: Any = None, *more: Any, **options: Any
    ) -> None:
        super().refresh_from_db(using, fields, *more, **options)
        self.remember(fields)

    def remember(self, names: Any = None) -> None:
        held = self._held()
        self._as_read = (self._as_read or {}) | {n: held[n] for n in names or held if n in held}

    def changed_fields(self) -> set[str]:
        as_read = self._as_read or {}
        return {n for n, value in self._held().items() if n not in as_read or as_read[n] != value}

    def _held(self) -> dict[str, Any]:
        names = (field.attname for field in self._meta.concrete_fields if not field.primary_key)
        return {name: vars(self)[name] for name in names if name in vars(self)}


class KeepsOthersChanges(forms.BaseModelForm[Any]):
    """A field that was left as the page showed it takes today's value from the database."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.show_hidden_initial = not field.disabled and (
                not self.is_bound or self.add_initial_prefix(name) in self.data
            )

    def clean(self) -> dict[str, Any] | None:
        for name in self.cleaned_data:
            if self.fields[name].show_hidden_initial and name not in self.changed_data:
                self.cleaned_data[name] = self.initial[name]
        return super().clean()
