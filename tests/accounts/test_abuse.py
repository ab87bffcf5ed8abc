import pytest
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation

from accounts import nicknames
from accounts.abuse import is_abusive
from accounts.avatars import AVATARS
from accounts.names import look_of, reserved
from tests.accounts.ordinary_names import ordinary_names

ORDINARY = """
    Cassandra, Dick, Dickens, Hancock, Peacock, Cockburn, Scunthorpe, Essex, Sussex, Middlesex, Titus,
    Yamashita, Kinoshita, Shitake, Akshit, Harshit, Analisa, Ana Lisa, Hassan, Bass, Classy, Grape, Draper,
    Cummings, Cucumber, Fagan, Nazir, Nigel, Nigeria, Spicer, Raccoon, Van Dyke Jr, Pedro, Sexton, Swanky,
    Tess Hitchens, Chris Hitchcock, Pen Island, Pussycat, therapist, Shiva, Phuc, Fukuda, Ashley1985, sam455, Mia 4,
    Supaporn, Chidi Nwankwo, Shithi, Ashit, Pornthep, Kanokporn, Shital, Dikshit, Wankhede, Wan K., Ana L, Bitchenko, Slutsky,
    Penisi, Matsushita, Shitole, Shibalika, Molesta, 강간호, 김보지, 이자지영, 서야동희, 최병신애,
    Grandma, Opa, Émeric, Саша, محمد, 할머니, 할아버지, 아저씨, 아저씨 발, 지민, 민수, 시우, 시온, 보람, 자윤, 보민, 새끼고양이,
    시발점, 무지개 새, 박존, 김병수, 신병철, 고지영, 강민간, 애미리, 니은, 개나리, 미친듯이달려
"""
ABUSIVE = """
    fuck, FuckYou, f.u.c.k, fuuuck, xXfuckXx, fück, ｆｕｃｋ, sh1t, Shithead, b1tch, BigAss, big_ass, a55hole, cunt99,
    n1gger, faggot, sex, Sex69, sexygirl, pornstar, penis, dickhead, Hitler, nazi, whоre, kys, send nudes,
    bullshit, shitty, wankers, sonofbitch, bigpenis, xXslutXx, sh it, s h i t, a s s, heilhitler, motherfucker, 병신아, 왕자지,
    씨발, 시발놈, 씨1발, 씨 발, ㅅㅂ, 병신, 개새끼, 개-새끼, 좆까, 지랄, 섹스, 느금마, ssibal,
    gilipollas, HijoDePuta, connard, salope, Arschloch, Hurensohn, caralho, buceta, ちんこ, 死ね, 傻逼, 操你妈
"""


def names(text):
    return [name.strip() for name in text.split(",")]


def test_ordinary_names_pass():
    assert [
        name for name in [*names(ORDINARY), *reserved(), *ordinary_names()] if is_abusive(name)
    ] == []
    assert [name for name in ordinary_names() if look_of(name) in reserved()] == []


def test_abuse_is_found_however_it_is_spelled():
    assert [name for name in names(ABUSIVE) if not is_abusive(name)] == []


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_every_generated_nickname_would_be_accepted_if_typed(language):
    with translation.override(language):
        made = {nicknames.generated(face, n) for face in AVATARS for n in range(16)}
    assert len(made) == 8 * len(AVATARS)
    assert {nicknames.clean_nickname(name) for name in made} == made


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Big \n Sister ", "Big Sister"),
        ("\u1112\u1161\u11af머니", "할머니"),
        ("Mia\u202e", "Mia"),
        ("<b>=1+1", "<b>=1+1"),
        ("👨‍👩‍👧 us", "👨‍👩‍👧 us"),
        ("", ""),
    ],
)
def test_a_nickname_is_one_line_of_any_text(typed, kept):
    assert nicknames.clean_nickname(typed) == kept


@pytest.mark.parametrize("typed", ["x" * 31, "\u3164", "a" + "\u0316" * 9, "씨발"])
def test_a_nickname_that_is_long_blank_smeared_or_abusive_is_refused(typed):
    with pytest.raises(ValidationError):
        nicknames.clean_nickname(typed)
