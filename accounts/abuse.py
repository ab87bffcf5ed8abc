"""Tells an abusive name, in English or Korean, from an ordinary one.

Filters made for sentences look for whole words, which a name runs together, or for any substring,
which refuses Supaporn and Yamashita. So a word is listed by how safely it can be searched for.
"""

import re
import unicodedata
from functools import lru_cache
from itertools import combinations

from .names import look_of

# No name in any language holds these.
_ANYWHERE = """
    fuck fvck faggot asshole arsehole dumbass jackass dickhead dickface bigdick mydick cocksuck
    bigcock mycock blowjob handjob jerkoff cumshot masturbat pedophil paedophil killyourself sendnudes
    ssibal gaesaekki
    씨발 씨팔 쓰발 씹새 씹할 씹년 씹창 븅신 개새끼 개색기 개세끼 개자식 좆 지랄 썅 쌍년 쌍놈 미친년 미친놈 걸레년 섹스
    딸딸이 젖꼭지 니애미 니에미 느금 니미럴 엠창 애미뒤 짱깨 쪽바리 깜둥이 한남충 김치녀 틀딱
    ㅅㅂ ㅆㅂ ㅂㅅ ㅄ ㅈㄹ ㅈㄴ
"""
# These are whole words, or are run together with each other and with the everyday ones below.
_WHOLE = """
    phuck shit cunt bitch whore slut wank nigger nigga retard bastard pussy penis vagina dildo orgasm
    porn porno hentai boobs titties bollock rapist molest incest hitler sexy shibal byungsin byeongsin
    시발 시팔 씨바 병신 빙신 개새 개년 존나 염병 창녀 야동 강간 보지 자지
"""
_EVERYDAY = """
    my your you im is big little fat old dumb stupid dirty hot lil mr mrs miss sir dr king queen
    lord master man boy girl guy kid baby mom mum dad head face hole bag brain lover eater licker star
    hub bull horse dog dip holy eat suck lick love kill hate heil adolf child piece of son off me ass x
    년 놈 새끼 아 야 같은 개 왕 맨 충 털 범 마 너 니 내
"""
_ENDING = "(?:s|es|y|ie|er|ers|ed|ing)?"
# Too short even for that: Cummings, Spicer.
_BY_ITSELF = """
    ass arse anal anus cock cum fag fuk fck tits twat piss prick sex rape pedo paedo nazi kkk kys
    spic chink kike coon tranny nude nudes horny milf boob 새끼 씹 애미 애자 엿먹어
"""
_DIGITS_AS_LETTERS = str.maketrans("013457@$!", "oieastasi")


def _any_of(words: str) -> str:
    """A letter may be drawn out, as in `fuuuck`."""
    spelled = sorted(unicodedata.normalize("NFKC", words).split(), key=len, reverse=True)
    return "|".join("".join(f"{letter}+" for letter in word) for word in spelled)


_FOUND_ANYWHERE = re.compile(_any_of(_ANYWHERE))
_FOUND_BY_ITSELF = re.compile(_any_of(_BY_ITSELF))
_PLAIN = f"(?:{'|'.join(_EVERYDAY.split())})"
_BAD = f"(?:{_any_of(_WHOLE)}){_ENDING}"
_FOUND_WHOLE = re.compile(f"{_PLAIN}{{0,4}}{_BAD}(?:{_PLAIN}|{_BAD}){{0,4}}")


@lru_cache(maxsize=4096)
def is_abusive(name: str) -> bool:
    spaced = look_of(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))
    plain = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", spaced))
    plain = unicodedata.normalize("NFC", plain)
    disguised = re.sub(r"\d{2,}\b", "", plain).translate(_DIGITS_AS_LETTERS)  # but not a year
    return any(_reads_badly(re.findall(r"[^\W\d_]+", reading)) for reading in (plain, disguised))


def _reads_badly(words: list[str]) -> bool:
    spelt_out = ["".join(words)] if all(len(word) == 1 for word in words) else []
    if any(_FOUND_BY_ITSELF.fullmatch(word) for word in words + spelt_out):
        return True
    if any(_FOUND_ANYWHERE.search(word) or _FOUND_WHOLE.fullmatch(word) for word in words):
        return True
    for start, end in combinations(range(len(words) + 1), 2):
        joined = "".join(run := words[start:end])
        has_an_initial = len(run) == 2 and len(run[1]) == 1 and run[1].isascii()  # as in Wan K.
        if _FOUND_ANYWHERE.fullmatch(joined) or (
            _FOUND_WHOLE.fullmatch(joined) and not has_an_initial
        ):
            return True
    return False
