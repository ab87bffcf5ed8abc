"""Tells an abusive name, in any of the site's languages, from an ordinary one.

Filters made for sentences look for whole words, which a name runs together, or for any substring,
which refuses Supaporn and Yamashita. So a word is listed by how safely it can be searched for.
"""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import combinations

from django.utils.translation import gettext_noop

from .languages import in_every_language
from .names import look_of

# Translators: The name filter. Do not translate: list your own language's worst words, with spaces
# between them. These are refused anywhere in a name, so no name in any language may hold one.
# Case, accents and doubled letters are ignored, and every language's lists apply to every player.
_ANYWHERE = gettext_noop(
    "fuck fvck faggot asshole arsehole dumbass jackass dickhead dickface bigdick mydick "
    "cocksuck bigcock mycock blowjob handjob jerkoff cumshot masturbat pedophil paedophil "
    "killyourself sendnudes"
)
# Translators: The name filter. Your own words that are refused as whole words, also when run
# together with each other or with the everyday ones. None may be a name, or a kind word elsewhere.
_WHOLE = gettext_noop(
    "phuck shit cunt bitch whore slut wank nigger nigga retard bastard pussy penis vagina dildo "
    "orgasm porn porno hentai boobs titties bollock rapist molest incest hitler sexy"
)
# Translators: The name filter. Harmless words that people join to a bad one, as in "bigbitch".
_EVERYDAY = gettext_noop(
    "my your you im is big little fat old dumb stupid dirty hot lil mr mrs miss sir dr king "
    "queen lord master man boy girl guy kid baby mom mum dad head face hole bag brain lover "
    "eater licker star hub bull horse dog dip holy eat suck lick love kill hate heil adolf "
    "child piece of son off me ass x"
)
# Translators: The name filter. Words so short that they are refused only by themselves, since
# names such as Cummings and Spicer hold them.
_BY_ITSELF = gettext_noop(
    "ass arse anal anus cock cum fag fuk fck tits twat piss prick sex rape pedo paedo nazi kkk "
    "kys spic chink coon tranny nude nudes horny milf boob"
)
_ENDING = "(?:s|es|y|ie|er|ers|ed|ing)?"
_DIGITS_AS_LETTERS = str.maketrans("013457@$!", "oieastasi")


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFD", look_of(text))
    return unicodedata.normalize("NFC", re.sub(r"[\u0300-\u036f]", "", letters))


def _any_of(words: set[str]) -> str:
    """A letter may be drawn out, as in `fuuuck`."""
    spelled = sorted(words, key=lambda word: (-len(word), word))
    return "|".join("".join(f"{letter}+" for letter in word) for word in spelled)


@cache
def _patterns() -> list[re.Pattern[str]]:
    """What is refused anywhere, as a whole, and by itself. A stranger may speak any language."""
    anywhere, whole, everyday, by_itself = (
        set(re.findall(r"[^\W\d_]+", _plain(" ".join(lists))))
        for lists in in_every_language(_ANYWHERE, _WHOLE, _EVERYDAY, _BY_ITSELF)
    )
    plain, bad = f"(?:{'|'.join(sorted(everyday))})", f"(?:{_any_of(whole)}){_ENDING}"
    joined = f"{plain}{{0,4}}{bad}(?:{plain}|{bad}){{0,4}}"
    return [re.compile(pattern) for pattern in (_any_of(anywhere), joined, _any_of(by_itself))]


@lru_cache(maxsize=4096)
def is_abusive(name: str) -> bool:
    plain = _plain(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))
    disguised = re.sub(r"\d{2,}\b", "", plain).translate(_DIGITS_AS_LETTERS)  # but not a year
    return any(_reads_badly(re.findall(r"[^\W\d_]+", reading)) for reading in (plain, disguised))


def _reads_badly(words: list[str]) -> bool:
    anywhere, whole, by_itself = _patterns()
    spelt_out = ["".join(words)] if all(len(word) == 1 for word in words) else []
    if any(by_itself.fullmatch(word) for word in words + spelt_out):
        return True
    if any(anywhere.search(word) or whole.fullmatch(word) for word in words):
        return True
    for start, end in combinations(range(len(words) + 1), 2):
        joined = "".join(run := words[start:end])
        has_an_initial = len(run) == 2 and len(run[1]) == 1 and run[1].isascii()  # as in Wan K.
        if anywhere.fullmatch(joined) or (whole.fullmatch(joined) and not has_an_initial):
            return True
    return False
