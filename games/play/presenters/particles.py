"""Korean particles. A translation writes both forms, as in 이(가), and the word before decides."""

import re

# The form after a consonant, then the form after a vowel.
_FORMS = {
    "이(가)": ("이", "가"),
    "을(를)": ("을", "를"),
    "은(는)": ("은", "는"),
    "과(와)": ("과", "와"),
    "(으)로": ("으로", "로"),
}
_MARKED = re.compile("|".join(map(re.escape, _FORMS)))
_LAST_WORD = re.compile(r"[\W_]*+([^\W_]{0,8})")  # matched backwards; only its end is heard
_NONE, _RIEUL, _OTHER = range(3)
# How a name in Latin letters usually ends when it is said in Korean: Tom 톰, Nick 닉, Anne 앤.
_LATIN_RIEUL = re.compile(r"(l|[^aeiou]le|^r)$")
_LATIN_CONSONANT = re.compile(r"(m|n|ng|ck|[aeiouy]n+e|[aeiouy]me|(?<![aeiou])[aeiou][bckpt])$")


def with_particles(text: str) -> str:
    return _MARKED.sub(_choose, text) if "(" in text else text


def _choose(match: re.Match[str]) -> str:
    marker, before = match[0], match.string[max(0, match.start() - 120) : match.start()]
    word = _LAST_WORD.match(before[::-1])
    final = _final_sound(word[1][::-1].lower() if word else "")
    vowel_form = final == _NONE or (final == _RIEUL and marker == "(으)로")
    return _FORMS[marker][vowel_form]


def _final_sound(word: str) -> int:
    last = word[-1:]
    if "가" <= last <= "힣":
        return {0: _NONE, 8: _RIEUL}.get((ord(last) - ord("가")) % 28, _OTHER)
    if "\u1100" <= last <= "\u1112" or "ㄱ" <= last <= "ㅎ":
        return _OTHER  # a lone consonant, as in ㅋㅋ, is said by its name
    if last.isdigit():
        return _RIEUL if last in "178" else _OTHER if last in "036" else _NONE
    if _LATIN_RIEUL.search(word):
        return _RIEUL
    return _OTHER if _LATIN_CONSONANT.search(word) else _NONE
