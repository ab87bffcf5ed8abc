"""In a made-up language a third longer than English, no text is untranslated, cut or overlapping."""

import re
from pathlib import Path

import polib
import pytest
from django.conf import settings

from tests.sites import embedded_site
from tools import scenes
from tools.clicking import PHONE, forget, sign_in
from tools.screenshots import PRESSED, show
from tools.stack import ROOT

pytestmark = [pytest.mark.stack, pytest.mark.browser]
WORDING = Path(__file__).with_name("wording.js").read_text()
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}
_LONGER = {ord(plain): 2 * made for plain, made in zip("aeiouAEIOU", "áéíóúÁÉÍÓÚ", strict=True)}
_NAMES = """
from accounts.models import User
from games.circles.models import Circle
from games.play.models import Note
for rows in (
    User.objects.values_list("username", "nickname", "generated_nickname", "email"),
    Circle.objects.values_list("name"),
    Note.objects.values_list("text"),
):
    print(*(text for row in rows for text in row))
"""
_NOT_WORDS = r"\S*[/_@]\S*|\b[A-Z0-9]{3,6}\b|\b[0-9a-f]{20,}|-mail|ntfy|Telegram|Discord|Slack"


def made_up(text):
    pieces = re.split(r"(%\(\w+\)s)", text)
    return "".join(
        piece if piece.startswith("%(") else piece.translate(_LONGER) for piece in pieces
    )


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    with embedded_site(tmp_path_factory.mktemp("site")) as site:
        catalogue = polib.pofile(str(ROOT / "sleepingqueens/locale/django.pot"))
        catalogue.metadata["Plural-Forms"] = "nplurals=2; plural=(n != 1);"
        for entry in catalogue:
            if entry.msgid_plural:
                entry.msgstr_plural = {0: made_up(entry.msgid), 1: made_up(entry.msgid_plural)}
            else:
                entry.msgstr = (
                    "j E Y, H:i" if entry.msgctxt == "date format" else made_up(entry.msgid)
                )
        (folder := site.folder / "data/locale/ru/LC_MESSAGES").mkdir(parents=True)
        catalogue.save_as_mofile(str(folder / "django.mo"))
        site.env["DJANGO_SETTINGS_MODULE"] = "tests.browser.made_up_settings"
        yield site.serve()


def test_no_text_is_untranslated_cut_or_overlapping_at_360_pixels(site, visit, console):
    tables, found = scenes.fill(site), {}
    names = set(re.findall(r"[^\W\d_]+", site.python(_NAMES) + str(settings.LANGUAGES)))
    page = visit(device=SMALL_PHONE, locale="ru", reduced_motion="reduce")
    states = {name: (tables[table], *pressed) for name, (table, *pressed) in PRESSED.items()}
    for reader, paths in (
        (None, scenes.PUBLIC | {"watching": tables["five"], "link": tables["friends-room"]}),
        ("newcomer", scenes.EMPTY),
        ("Owner", scenes.OWNERS),
        (scenes.READER, tables | states | scenes.PRIVATE),
    ):
        forget(page)
        if reader:
            sign_in(page, reader)
        for name, steps in paths.items():
            if name != "api-docs":  # which is in English
                show(page, *([steps] if isinstance(steps, str) else steps))
                seen = page.evaluate(WORDING)
                words = re.findall(r"[^\W\d_]+", re.sub(_NOT_WORDS, "", " ".join(seen["words"])))
                english = {word for word in words if word.isascii() and re.search("[aeiou]", word)}
                found[name] = seen["faults"] + sorted(english - names)
    listed = [f"{name}: {faults}" for name, faults in found.items() if faults]
    assert not listed, "\n".join(listed)
    console[:] = [error for error in console if "404" not in error]
