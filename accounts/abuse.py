"""Tells an abusive name, in English or Korean, from an ordinary one.

Filters made for sentences look for whole words, which a name runs together, or for any substring,
which refuses Cassandra and Yamashita. So a word is listed by how safely it can be searched for.
"""

import re
import unicodedata
from functools import lru_cache

from .names import look_of

_ANYWHERE = """
    fuck fvck phuck shit cunt bitch whore slut wank nigger nigga faggot retard asshole arsehole
    dumbass jackass bastard dickhead dickface bigdick mydick cocksuck bigcock mycock pussy penis
    vagina dildo blowjob handjob jerkoff cumshot orgasm porn hentai masturbat boobs titties bollock
    rapist molest pedophil paedophil incest hitler killyourself sendnudes sexy
    ssibal shibal byungsin byeongsin gaesaekki
    씨발 시발 씨팔 시팔 씨바 쓰발 씹새 씹할 씹년 씹창 병신 븅신 빙신 개새 개색기 개세끼 개년 개자식 좆 좇까 존나
    지랄 염병 썅 쌍년 쌍놈 미친년 미친놈 창녀 걸레년 섹스 야동 강간 딸딸이 보지 자지 젖꼭지 니애미 니에미 느금
    니미럴 엠창 애미뒤 짱깨 쪽바리 깜둥이 한남충 김치녀 틀딱 ㅅㅂ ㅆㅂ ㅂㅅ ㅄ ㅈㄹ ㅈㄴ
"""
_BY_ITSELF = """
    ass arse anal anus cock cum fag fuk fck tits twat piss prick sex rape pedo paedo nazi kkk kys
    spic chink kike coon tranny nude nudes horny milf boob 새끼 씹 애미 애자 엿먹어
"""
# Ordinary words that hold one of the first list. They are taken out before it is searched for.
_ORDINARY = """
    scunthorpe shitake shiitake shita shito shiti mishit shittu penistone pussycat pussywillow
    therapist swank wankel wankhede nigeria snigger sluter slutsk pornchai pornthip siriporn
    ashith rshit kshit nishit rishit 시발점 시발역 아저씨 보지마 자지마 보지않 자지않
    무지개 병신년 솔개 날개 조개 안개 번개 보조개
"""
_DIGITS_AS_LETTERS = str.maketrans("013457@$!", "oieastasi")


def _any_of(words: str) -> str:
    """A letter may be drawn out, as in `fuuuck`."""
    spelled = sorted(unicodedata.normalize("NFKC", words).split(), key=len, reverse=True)
    return "|".join("".join(f"{letter}+" for letter in word) for word in spelled)


_FOUND_ANYWHERE = re.compile(_any_of(_ANYWHERE))
_FOUND_BY_ITSELF = re.compile(_any_of(_BY_ITSELF))
_INNOCENT = re.compile("|".join(sorted(_ORDINARY.split(), key=len, reverse=True)))


@lru_cache(maxsize=4096)
def is_abusive(name: str) -> bool:
    spaced = look_of(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))
    plain = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", spaced))
    plain = unicodedata.normalize("NFC", plain)
    disguised = re.sub(r"\d{2,}\b", "", plain).translate(_DIGITS_AS_LETTERS)  # but not a year
    return any(_reads_badly(re.findall(r"[^\W\d_]+", reading)) for reading in (plain, disguised))


def _reads_badly(words: list[str]) -> bool:
    joined = "".join(words)
    if any(_FOUND_BY_ITSELF.fullmatch(word) for word in [*words, joined]):
        return True
    gaps = {len("".join(words[:n])) for n in range(len(words) + 1)}
    masked = _INNOCENT.sub(lambda found: "." * len(found[0]), joined)
    # Across a gap, as in "Tess Hitchens", it counts only if it is made of whole words.
    return any(
        set(found.span()) <= gaps or not gaps & set(range(found.start() + 1, found.end()))
        for found in _FOUND_ANYWHERE.finditer(masked)
    )
