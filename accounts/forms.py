from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django import forms
from django.contrib.auth import update_session_auth_hash
from django.db import IntegrityError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from . import guests, languages, repeats, services
from .avatars import AVATARS, faces_with
from .fresh_writes import KeepsOthersChanges
from .models import Inviters, User
from .names import MAX_LENGTH
from .nicknames import clean_any_nickname, require_kind_name
from .reset_links import ResetTokens
from .selectors import reachable_at
from .zones import by_offset, zone_names


class NicknameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"maxlength": MAX_LENGTH, "autocomplete": "nickname"})
        super().__init__(label=_("Nickname"), required=False, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        return clean_any_nickname(super().to_python(value) or "")


class KindNickname(forms.BaseForm):
    def clean_nickname(self) -> str:
        """An unchanged nickname is not checked again, since a keeper may have chosen it."""
        name = str(self.cleaned_data["nickname"])
        if name != self.initial.get("nickname"):
            require_kind_name(name)
        return name


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "password2" in self.data:  # release 1.0.0's form asked twice
            self.fields["password2"] = allauth.PasswordField(
                label=_("Password (again)"), required=False
            )
        self.order_fields(["username", "password1", "password2", "email"])
        self.fields["username"].label = _("Name")
        self.fields["username"].help_text = _(
            "Up to 30 letters or digits, with no spaces. It must be yours alone, and anyone can see it."
        )
        self.fields["password1"].help_text = _(
            "At least 8 characters, and not a very common one such as “12345678”."
        )
        self.fields["password1"].widget.render_value = True  # so a refused form keeps the password
        self.fields["email"].help_text = _("For turn reminders, and to get back in with a code.")
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)

    def clean(self) -> Any:
        data = super().clean()
        if {"password1", "password2"} <= data.keys() and data["password1"] != data["password2"]:
            self.add_error("password2", _("The two passwords differ."))
        return self.cleaned_data

    def save(self, request: HttpRequest) -> User:
        repeats.remember(repeats.key_of(request, "username"))
        member, data = None, self.cleaned_data
        if isinstance(request.user, User) and request.user.is_guest:
            member = services.become_member(
                request.user,
                username=data["username"],
                password=data["password1"],
                address=data["email"],
            )
        if member:
            update_session_auth_hash(request, member)  # keeps this session and its pushes
            # allauth writes only to the address in use, which stays the guest's confirmed one.
            added = EmailAddress.objects.filter(user=member, email=data["email"], verified=False)
            for address in added.filter(primary=False):
                address.send_confirmation(request, signup=True)
        member = member or super().save(request)
        guests.keep_picked_language(request, member)
        return member

    def try_save(self, request: HttpRequest) -> Any:
        try:
            return super().try_save(request)
        except IntegrityError:  # two people asked for one name at the same moment
            self.add_error("username", _("Someone already has that name."))
            raise NameTaken from None


class NameTaken(Exception):
    pass


class AddressForm(allauth.AddEmailForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        """An address that the account has already is no error: that is what a second tap sends."""
        address: str = self.cleaned_data["email"].lower()
        known = EmailAddress.objects.filter(user=self.user, email=address).exists()
        return address if known else str(super().clean_email())


class ResetForm(allauth.ResetPasswordForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        address = str(super().clean_email())
        self.users = reachable_at(address)
        return address

    def save(self, request: HttpRequest, **options: Any) -> str:
        return str(super().save(request, token_generator=ResetTokens()))


class ResetLinkForm(allauth.UserTokenForm):  # type: ignore[misc]
    token_generator = ResetTokens()


class LoginForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Name")
        self.fields["password"].help_text = ""  # the page has that link, with its way back
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)

    def clean_login(self) -> str:
        # Before the rate limit is counted, so that respelling a name earns no more tries.
        return User.normalize_username(str(self.cleaned_data["login"]).strip())


class CodeAddressForm(forms.Form):
    email = forms.EmailField(
        label=_("E-mail address"),
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("The code in the mail"),
        max_length=40,
        widget=forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric"}),
    )


class KeepsAGoldenFace(forms.BaseModelForm[User]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field: Any = self.fields["avatar"]
        field.choices = faces_with(self.instance.avatar)


class LooksForm(KeepsAGoldenFace, KindNickname, forms.ModelForm[User]):
    avatar = forms.ChoiceField(label=_("Picture"), choices=AVATARS)
    nickname = NicknameField()

    class Meta:
        model = User
        fields = ("nickname", "avatar")


class OwnLooksForm(LooksForm):
    """For someone on this device, whose hand is then shown in their language."""

    language = forms.ChoiceField(
        label=_("Language"),
        choices=lambda: [("", _("The same as this device")), *languages.choices()],
        required=False,
    )

    class Meta(LooksForm.Meta):
        fields = ("nickname", "avatar", "language")  # type: ignore[assignment]

    def clean_language(self) -> str:
        return str(
            self.cleaned_data["language"] if "language" in self.data else self.instance.language
        )


def _zone_choices() -> list[tuple[str, Any]]:
    return [("", _("Follow my browser")), *((name, name) for name in sorted(zone_names()))]


class PreferencesForm(KeepsAGoldenFace, KindNickname, KeepsOthersChanges, forms.ModelForm[User]):
    SECTIONS = (
        (_("About you"), ("language", "time_zone", "is_hidden")),
        (
            _("At the table"),
            ("defence", "auto_wake", "confirm_moves", "show_helper", "goes_on", "mute_talk"),
        ),
        (_("Reminders"), ("mail_nudges", "push_nudges", "quiet_from", "quiet_until", "digest_at")),
    )
    ABOUT_PLAYING = {"language", "time_zone", *SECTIONS[1][1]}  # all that a child in care may set
    avatar = forms.ChoiceField(label=_("Picture"), choices=AVATARS)
    nickname = NicknameField(
        help_text=_("It shows at private tables and in your circles, never in the lobby.")
    )
    invited_by = forms.ChoiceField(
        label=_("Who may invite me"), choices=Inviters, widget=forms.RadioSelect, required=False
    )
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=_zone_choices, required=False)
    language = forms.ChoiceField(
        label=_("Language"),
        choices=lambda: [("", _("Follow my browser")), *languages.choices()],
        widget=forms.RadioSelect,
        required=False,
    )

    class Meta:
        model = User
        fields = (
            *("avatar", "nickname", "language", "time_zone", "is_hidden", "invited_by"),
            *("defence", "auto_wake", "confirm_moves", "show_helper", "goes_on", "mute_talk"),
            *("mail_nudges", "push_nudges", "quiet_from", "quiet_until", "digest_at"),
        )
        widgets = {
            name: forms.TimeInput({"type": "time"}, format="%H:%M")
            for name in ("quiet_from", "quiet_until", "digest_at")
        } | {"defence": forms.RadioSelect}
        help_texts = {"digest_at": _("Warnings of a deadline still come when they are needed.")}

    def __init__(self, *args: Any, may_manage: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Any zone is accepted, but only the usual ones are offered.
        offered = [_zone_choices()[0], *by_offset(self.instance.time_zone)]
        self.fields["time_zone"].widget = forms.Select(choices=offered)
        for name in self.fields.keys() - self.ABOUT_PLAYING:
            self.fields[name].disabled = not may_manage

    def sections(self) -> list[tuple[Any, list[forms.BoundField]]]:
        return [(title, [self[name] for name in names]) for title, names in self.SECTIONS]

    def clean(self) -> None:
        super().clean()
        for name in ("nickname", "invited_by"):  # release 1.0.0's form has neither
            if name not in self.data or (name == "invited_by" and not self.data[name]):
                self.cleaned_data[name] = self.initial[name]
        start, end = self.cleaned_data.get("quiet_from"), self.cleaned_data.get("quiet_until")
        if (start is None) != (end is None) or (start is not None and start == end):
            self.add_error("quiet_until", _("Quiet hours need a start and a different end."))


def _current_password(label: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "current-password"})
    return forms.CharField(label=label, strip=False, widget=widget)


class PasswordCheckForm(forms.Form):
    password = _current_password(_("Your password"))

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        if not user.is_member:
            del self.fields["password"]

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))


class OwnerForm(forms.Form):
    """For a link that is opened away from the account's browser. Tries count as sign-ins do."""

    password = _current_password(_("This player’s password"))

    def __init__(self, request: HttpRequest, owner: User) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request, self.owner = request, owner

    def clean_password(self) -> None:
        typed = {"username": self.owner.username, "password": self.cleaned_data["password"]}
        if get_adapter().authenticate(self.request, **typed) != self.owner:
            raise forms.ValidationError(_("That is not this player’s password."))
