import html
import re
import unicodedata

import pytest

from games.circles.pasting.grid import COLUMNS, Reading, names_in
from games.circles.pasting.guessing import guess
from tests.circles.helpers import at, kids_of, make_circle
from tests.forms import fields_of
from tests.helpers import HTMX, client_of
from tests.positions import DATA

THREE = ["Ann", "Bo Li", "Cy"]
FULL = ["Ann Ash", "Bo Birch", "Cy Cole"]
KOREAN = ["김민지", "이서준", "박하은"]
FOUR = ["Tamsin Reed", "Odo Finch", "Isla Thorn", "Wick Marsh"]
SAMPLES = {
    "attendance-no-header.tsv": FOUR,
    "ordinary-names.txt": ["Supaporn", "Chidi Nwankwo", "Shithi", "Ashit"],
    "register.tsv": ["Tamsin Reed", "Odo Finch", "Isla Featherstonehaugh", "Wick Marsh"],
    "side-by-side.tsv": ["Tamsin", "Wick", "Odo", "Isla"],
    "spaced-header.tsv": ["한도담", "서가람", "남궁봄", "오솔빛"],
    "three-titles.tsv": FOUR,
}
CLEAR = [
    ("Colegio del Sol\nProfesora: Eva Paz\nNº\tNombre y apellidos\n1\tAnn\n2\tBo Li\n3\tCy", THREE),
    ("Classe de CE1\nNom\tPrénom\nAsh\tAnn\nBirch\tBo\nCole\tCy", FULL),
    ("Klasse 2b\nNachname;Vorname;Geschlecht\nAsh;Ann;w\nBirch;Bo;m\nCole;Cy;m", FULL),
    ("Turma B\nNome\tSobrenome\nAnn\tAsh\nBo\tBirch\nCy\tCole", FULL),
    ("Nome do aluno\nAnn\nBo Li\nCy", THREE),
    ("二年三組\n番号\t名前\t性別\n1\t山田　花\t女\n2\t林　空\t男", ["山田 花", "林 空"]),
    ("二年级名单\n班主任：周明\n序号，姓名，性别\n1，王小雨，女\n2，李天，男", ["王小雨", "李天"]),
    ("Ann\nBo Li\nCy", THREE),
    ("\ufeffAnn \r\n\r\n Bo\u00a0 Li\r\n\t\r\nCy\r\n", THREE),
    ("1. Ann\n2) Bo Li\n10 Cy", THREE),
    ("Ann*\nBo Li (new)\nCy - absent", THREE),
    ("Ann <a@example.org>; Bo Li <b@example.org>; Cy <c@example.org>", THREE),
    ("1 Ann Ash F 03/04/2018 3B\n2 Bo Birch M 1/2/2018 3B\n3 Cy Cole M 05/06/2018 3B", FULL),
    ("1번 김민지 2번 이서준 3번 박하은(전학)", KOREAN),
    ("Name\nAnn\nAna Luz Paz de la Cruz Paz", ["Ann", "Ana Luz Paz de la Cruz Paz"]),
    ("- Ann\n• Bo Li\n* Cy", THREE),
    ("Class 2B:\nAnn\nBo Li\nCy", THREE),
    (
        "Hillside School\nTeacher: Jane Vale\nName\nAnn\nBo Li\nCy\nThanks, see you all on monday!",
        THREE,
    ),
    ("1\tAnn\n2\tBo Li\n\t\n3\tCy", THREE),
    ("1\tAnn\t3\tBo Li\n2\tCy", ["Ann", "Bo Li", "Cy"]),
    ("Ann\t\tBo Li\nCy", THREE),
    ("1\tAnn\tAsh\t4\tBo\tBirch\n2\tCy\tCole\n3\tDi\tDay", [*FULL, "Di Day"]),
    ("No.,Student name,Notes\n1,Ann,shy\n2,Bo Li,\n3,Cy,late", THREE),
    ("Class list\nNo\tName\tHouse\n1\tAnn\tRed\n2\tBo Li\tBlue\n3\tCy\tRed", THREE),
    ("Teacher name\tStudent\tParent name\nVale\tAnn\tJo\nVale\tBo Li\tAl\nVale\tCy\tEd", THREE),
    ("Last name\tFirst name\nAsh\tAnn\nBirch\tBo\nCole\tCy", FULL),
    (
        "student_id,last_name,first_name,middle_name\n1,Ash,Ann,May\n2,Birch,Bo,\n3,Cole,Cy,Lee",
        FULL,
    ),
    ("Preferred Name;LastName;FirstName\n;Ash;Ann\nBobo;Birch;Bo\n;Cole;Cy", FULL),
    ("Nachname;Vorname;Klasse\nAsh;Ann;3b\nBirch;Bo;3b\nCole;Cy;3b", FULL),
    ("| Name | Year |\n|---|---|\n| Ann Ash | 2 |\n| Bo Birch | 2 |\n| Cy Cole | 2 |", FULL),
    ("First\tLast\t\tFirst\tLast\nAnn\tAsh\t\tBo\tBirch\nCy\tCole", FULL),
    ("Ann\tAsh\tF\tOak\ta@example.org\nBo\tBirch\tM\tOak\nCy\tCole\tM\tOak", FULL),
    ("Student\tGrade\nAsh, Ann\t2\nBirch, Bo\t2\nCole, Cy\t2", FULL),
    ('"Ash, Ann"\n"Birch, Bo"\n"Cole, Cy"', FULL),
    ("번호\t이름\t성별\n1\t김민지\t여\n2\t이서준\t남\n3\t박하은\t여", KOREAN),
    (
        "학년\t반\t번호\t학생명\t보호자 성명\n2\t3\t1\t김민지\t김철수\n2\t3\t2\t이서준\t이영희\n2\t3\t3\t박하은\t박정수",
        KOREAN,
    ),
    ("성\t이름\n김\t민지\n이\t서준\n박\t하은", KOREAN),
    ("1번 김민지\n② 이서준\n3. 박하은", KOREAN),
    (
        "Mary-Jane O’Neil\nZoë\nMia 2\nAnna Mead\nKwame\nAnn Page",
        ["Mary-Jane O’Neil", "Zoë", "Mia 2", "Anna Mead", "Kwame", "Ann Page"],
    ),
    *(((DATA / "class-lists" / name).read_text(), names) for name, names in SAMPLES.items()),
]
ONE_LINE = [
    ("Ann, Bo Li and Cy", THREE),
    ("Ann\tBo Li\tCy", THREE),
    ("1.Ann 2. Bo Li 3. Cy", THREE),
    ("Here are the names: Ann, Bo Li & Cy", THREE),
    ("Mia, Leo", ["Mia", "Leo"]),
    (unicodedata.normalize("NFD", "김민지 이서준 박하은"), KOREAN),
]
ODD_LINES = [
    "Total: 4",
    "Printed 12/03/2027\tpage 1",
    'a stray " quote',
    "Mrs Vale",
    "x\t" * 300,
    "7, 8, 9",
]


def read(pasted):
    found = guess(pasted)
    return [name for _row, name in names_in(found.rows, found.ticks)] if found.is_sure else None


def children_on(page):
    return list(map(html.unescape, re.findall(r'data-child="([^"]*)"', page.text)))


@pytest.fixture
def send(ada):
    """The form of a page as it stands, with some changes."""
    circle, client = make_circle(ada, kids=["Mia"]), client_of(ada)

    def sent(page=None, options=None, **changes):
        fields = fields_of(page, "paste") if page else {}
        return client.post(at(circle, "children/"), fields | changes, **options or {})

    sent.added = lambda: sorted(kid.user.name for kid in kids_of(circle) if kid.user.name != "Mia")
    sent.circle = circle
    return sent


@pytest.mark.parametrize(("pasted", "names"), CLEAR + ONE_LINE)
def test_names_are_ticked_however_they_were_copied(pasted, names):
    assert read(pasted) == names


@pytest.mark.parametrize("odd", ODD_LINES, ids=lambda line: line[:12])
def test_one_odd_line_anywhere_changes_no_other(odd):
    for pasted, names in CLEAR + ONE_LINE:
        lines = pasted.splitlines()
        for place in range(len(lines) + 1):
            assert read("\n".join([*lines[:place], odd, *lines[place:]])) == names, (pasted, place)


def test_a_very_wide_row_is_folded_and_changes_no_other():
    pasted = "Ann Reed\nBen Vale\n" + "x\t" * 9000
    assert read(pasted) == ["Ann Reed", "Ben Vale"]
    assert max(len(row.cells) for row in guess(pasted).rows) == COLUMNS


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_is_added_with_one_tap(send, name):
    page = send(names=(DATA / "class-lists" / name).read_text())
    assert children_on(page) == SAMPLES[name] and not send.added()
    for _tap in range(2):
        send(page, add="on")
    assert send.added() == sorted(SAMPLES[name])


@pytest.mark.parametrize(
    ("pasted", "answer", "names"),
    [
        ("Ann, Ben\nCal, Dee", Reading.EACH, ["Ann", "Ben", "Cal", "Dee"]),
        (
            "Ann, Ben, Cal\nDee, Eve, Fay\nGus, Hal",
            Reading.EACH,
            ["Ann", "Ben", "Cal", "Dee", "Eve", "Fay", "Gus", "Hal"],
        ),
        ("Ann\tAsh\nBo\tBirch\nCy\tCole", Reading.JOINED, FULL),
        (
            (DATA / "class-lists/family-name-first.txt").read_text(),
            Reading.TURNED,
            ["Tamsin Reed", "Odo Finch", "Pim Vale Jr.", "Isla"],
        ),
    ],
)
def test_when_unsure_nothing_is_ticked_and_one_tap_answers(send, pasted, answer, names):
    page = send(names=pasted)
    assert not children_on(page) and not {"row", "column"} & set(fields_of(page, "paste"))
    assert "How should a line be read?" in page.text and 'name="add"' not in page.text
    page = send(page, answer=answer)
    assert children_on(page) == names
    assert send(page, add="on").status_code == 302 and send.added() == sorted(names)


def test_every_cell_is_shown_and_other_ticks_give_other_names(send):
    pasted = (DATA / "class-lists/register.tsv").read_text()
    page = send(names=pasted)
    assert all(cell in page.text for cell in re.split("[\t\n]", pasted))
    assert children_on(send(page, reading="joined"))[0] == "Reed Tamsin"
    fewer = send(page, HTMX, column=["1"], row=["1", "2"])
    assert children_on(fewer) == ["Tamsin", "Odo"] and "3 lines of your list" in fewer.text


def test_an_edit_outlasts_a_tick_and_is_what_is_added(send):
    page = send(send(names="Ann\nBo\nCy"), child=["Ann A", "Bo", ""], row=["0", "2"])
    assert children_on(page) == ["Ann A"]
    send(page, add="on", child=["Annie", "Nazi"])  # a keeper's words are not filtered
    assert send.added() == ["Annie", "Nazi"]


@pytest.mark.parametrize(
    "change",
    [
        {"names": "Ann\nBo\nCy"},
        {"row": ["0"]},
        {"child": ["Bo", "bo"]},
        {"child": ["x" * 31, "Bo"]},
    ],
)
def test_what_was_not_shown_is_shown_and_not_added(send, change):
    assert send(send(names="Ann\nBo"), add="on", **change).status_code == 200 and not send.added()


def test_two_of_one_name_are_warned_of_and_one_in_the_circle_is_not_made_again(send):
    page = send(names="Zoe\nzoe\nMia\n" + "x" * 31 + "\nMaria Fernanda de la Cruz Hernández")
    assert children_on(page) == ["Zoe", "zoe", "Maria Fernanda de la Cruz"]
    assert all(
        said in page.text
        for said in ("would be called Zoe", "In the circle already", "up to 30 characters")
    )
    send(page, add="on")
    users = [kid.user for kid in kids_of(send.circle)]
    assert len({user.avatar for user in users}) == 4
    assert not any(user.email or user.has_usable_password() for user in users)


def test_a_keeper_renames_unfiltered_and_is_warned_of_a_twin(ada):
    circle = make_circle(ada, kids=["Nazi", "Otto"])
    page = at(circle, f"children/{kids_of(circle)[1].pk}/")
    said = client_of(ada).post(page, {"nickname": "Nazi", "avatar": "cat"}, follow=True).text
    assert "Two in this circle are now called “Nazi”" in said


def test_a_full_circles_list_fits_its_form(send):
    names = [
        f"{first}{last}솔"
        for first in "김이박최정강조윤장임"
        for last in "가나다라마바사아차카타파하거너더러머버"
    ]
    page = send(
        names="번호\t성명\t비고\n"
        + "\n".join(f"{n}\t{name}\t{'글' * 90}" for n, name in enumerate(names))
    )
    assert send(page, add="on").status_code == 302 and send.added() == sorted(names)


def test_the_names_in_a_sentence_are_offered_and_not_ticked():
    found = guess("Hi all, today we have Ann, Ben, Cal and Dee. Thanks!")
    assert {"Ann", "Ben", "Cal", "Dee"} <= {row.cells[0] for row in found.rows}
    assert not found.ticks.rows


def test_a_line_that_is_passed_over_is_quoted_and_an_edit_outlasts_a_swap(ada):
    client, page = client_of(ada), at(make_circle(ada), "children/")
    shown = client.post(page, {"names": "Last\tFirst\nAsh\tAnn\n???\t7\nCole\tCy"})
    assert "Left out: <b>??? 7</b>" in shown.text
    sent = fields_of(shown, "shown") | {"child": ["Annie", "Cy Cole"], "reading": "joined"}
    assert re.findall('data-child="(.*?)"', client.post(page, sent).text) == ["Annie", "Cole Cy"]
