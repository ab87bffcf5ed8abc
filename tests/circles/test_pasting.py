import unicodedata

import pytest

from games.circles.pasting import read_names

THREE = ["Ann", "Bo Li", "Cy"]
FULL = ["Ann Ash", "Bo Birch", "Cy Cole"]
KOREAN = ["김민지", "이서준", "박하은"]


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("Ann\nBo Li\nCy", THREE),
        ("\ufeffAnn \r\n\r\n Bo\u00a0 Li\r\n\t\r\nCy\r\n", THREE),
        ("Ann, Bo Li and Cy", THREE),
        ("Ann; Bo Li;\nCy,", THREE),
        ("Ann\tBo Li\tCy", THREE),
        ("1. Ann\n2) Bo Li\n10 Cy", THREE),
        ("1.Ann 2. Bo Li 3. Cy", THREE),
        ("- Ann\n• Bo Li\n* Cy", THREE),
        ("Class 2B:\nAnn\nBo Li\nCy", THREE),
        ("Here are the names: Ann, Bo Li & Cy", THREE),
        ("Name\nAnn\nBo Li\nCy", THREE),
        ("1\tAnn\n2\tBo Li\n\t\n3\tCy", THREE),
        ("No.,Student name,Notes\n1,Ann,shy\n2,Bo Li,\n3,Cy,late", THREE),
        ("Class list\nNo\tName\tHouse\n1\tAnn\tRed\n2\tBo Li\tBlue\n3\tCy\tRed", THREE),
        ("Last name\tFirst name\nAsh\tAnn\nBirch\tBo\nCole\tCy", FULL),
        ("Ann\tAsh\tF\tOak\ta@example.org\nBo\tBirch\tM\tOak\nCy\tCole\tM\tOak", FULL),
        ("Ash, Ann\nBirch, Bo\nCole, Cy", FULL),
        ("Ann,Ash\nBo,Birch\nCy,Cole", FULL),
        ("No.\tFirst name\tSurname\n1\tAnn\tAsh\nBo Birch, Cy Cole", FULL),
        ('"Ash, Ann"\n"Birch, Bo"', ["Ash, Ann", "Birch, Bo"]),
        ("번호\t이름\t성별\n1\t김민지\t여\n2\t이서준\t남\n3\t박하은\t여", KOREAN),
        ("성\t이름\n김\t민지\n이\t서준\n박\t하은", KOREAN),
        ("1번 김민지\n② 이서준\n3. 박하은", KOREAN),
        (unicodedata.normalize("NFD", "김민지 이서준 박하은"), KOREAN),
        ("Mary-Jane O’Neil\nZoë\nMia 2", ["Mary-Jane O’Neil", "Zoë", "Mia 2"]),
        ("12\n---\n,,", []),
    ],
)
def test_names_are_read_however_they_were_copied(pasted, names):
    assert read_names(pasted) == names
