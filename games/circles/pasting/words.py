"""What a single cell looks like. These only suggest ticks, and the teacher has the last word."""

import re
from enum import Enum, auto
from itertools import groupby


class Heading(Enum):
    GIVEN = auto()
    FAMILY = auto()
    WHOLE = auto()


def _words(spaced: str, unspaced: str) -> re.Pattern[str]:
    """Korean, Japanese and Chinese run a word together with the next."""
    return re.compile(rf"\b(?:{spaced})\b|{unspaced}", re.IGNORECASE)


_OTHER_PEOPLE = _words(
    "teachers?|tutor|staff|parents?|guardians?|mother|father|contact|mr|mrs|ms|miss|dr"
    "|profess?ora?|professeure?|enseignante?|(?:klassen)?lehr(?:erin|kraft)|eltern|respons(?:able|ável)",
    "담임|선생|교사|보호자|부모|担任|先生|保護者|班主任|老师|家长",
)
_TITLES = _words(
    r"school|academy|class|classes|term|semester|year|grade|(?:home)?room|group|table|team|list|register"
    r"|roster|attendance|total|printed|page \d+|names?|students?|pupils?|children|kids|girls|boys"
    "|escuela|colegio|clase|curso|grupo|lista|alumn[oa]s?|école|classe|liste|élèves?|(?:grund)?schule"
    "|klasse|klassenliste|escola|turma|alun[oa]s?",
    "학교|학년|학기|학급|명단|명렬|출석|합계|모둠|학생|반$|学校|学級|名簿|出席|年.組|名单|名册|年级|班级",
)
_VALUES = re.compile(
    r"male|female|boy|girl|present|absent|late|yes|no|true|false|none|n/a|active|enrolled|nr|id|number"
    r"|gender|sex|age|notes?|e-?mail|dob|남|여|남자|여자|남성|여성|결석|지각|재학|번호|순번|연번|학번|성별|비고"
    r"|n[º°]|número|numéro|sexo|sexe|geschlecht|edad|âge|idade|masculino?|f[eé]m[ei]nino?|männlich"
    r"|weiblich|[男女][子生]?|番号|性[別别]|備考|序号|学号|备注",
    re.IGNORECASE,
)
_NOTE = re.compile(
    r" ?(?:\*{1,3}|<[^\s<>@]+@[^\s<>]+>|\((?:[a-z][a-z ]+|전학|전입|전출|결석|남|여|반장)\)| [-–—] [a-z][a-z ]+)$"
)
_SMALL_IN_A_LIST = {
    "and",
    "de",
    "del",
    "la",
    "los",
    "da",
    "dos",
    "di",
    "van",
    "von",
    "der",
    "bin",
    "al",
}
_NOT_THE_CHILDS = _words(
    "school|class|room|homeroom|group|course|house|user|username|login|file|middle|other|former|id"
    "|escuela|escola|école|classe|klasse|turma|usu[aá]rio",
    "학교|학급|영문|한자|学校",
)
_HEADINGS = {
    Heading.GIVEN: r"(first|given|christian|preferred|chosen)name|forename|^(first|given|fname|vorname|prénoms?|nombres?|nome|名)$",
    Heading.FAMILY: r"(last|family)name|surname|^(last|lname|nachname|familienname|nom(defamille)?|apellidos?|sobrenome|성|姓|苗字)$",
    Heading.WHOLE: r"name|^(student|pupil|learner|child|children|kid)s?$|성명|이름|^학생명?$|氏名|姓名|名前|なまえ|^名字$|^学生$"
    r"|^(alumn[oa]|alun[oa]|élève|schüler(in)?)s?$|^nom(bre|e)?(y|et|e|del|do|da)?(apellido|prénom|sobrenome|complet|alumn|alun|élève)",
}


def heading_of(cell: str) -> Heading | None:
    spaced = re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", cell)
    if len(cell) > 40 or _OTHER_PEOPLE.search(spaced) or _NOT_THE_CHILDS.search(spaced):
        return None
    squeezed = re.sub(r"[\W\d_]", "", cell.lower())
    found = [kind for kind, pattern in _HEADINGS.items() if re.search(pattern, squeezed)]
    is_a_word = re.search(
        r"(names?|nom|nome|nombre)\b|^\w+$|[^ -~]", spaced, re.IGNORECASE
    )  # not Anna Mead
    return found[0] if found and is_a_word else None


def is_a_label(text: str) -> bool:
    """Such as "Girls", before a colon and their names."""
    return bool(_TITLES.search(text) and not _OTHER_PEOPLE.search(text))


def without_note(cell: str) -> str:
    return _NOTE.sub("", cell) or cell


def names_in_a_message(line: str) -> list[str]:
    """The capitalised words of a sentence that lists people. Any of them may be a name."""
    words = re.findall(r"[^\W\d_][\w'’-]*|[^\w\s]", line)
    small = [word for word in words if word.islower() and word not in _SMALL_IN_A_LIST]
    runs = [" ".join(run) for is_big, run in groupby(words, lambda w: w[0].isupper()) if is_big]
    has_a_clause = any(cell.split()[0] in small for cell in line.split(",") if cell.count(" ") > 2)
    is_a_sentence = has_a_clause or re.search(r"[!?]|[a-z]{3}\.( |$)", line)
    return runs if len(small) > 1 and len(runs) > 2 and is_a_sentence else []


def is_a_name(cell: str) -> bool:
    cell = without_note(cell)
    name = re.sub(r" \d$", "", cell)  # Mia 2
    words = name.split()
    if (
        not 0 < len([word for word in words if word not in _SMALL_IN_A_LIST]) <= 6
        or re.search(r"[\d@:：!?=]", name)
        or name.count('"') % 2
    ):
        return False
    if sum(map(str.isalpha, name)) < (2 if name.isascii() else 1):
        return False
    if len(words) > 3 and words[-1].islower():  # a sentence
        return False
    is_known = _VALUES.fullmatch(name.replace(" ", "").rstrip(".")) or _OTHER_PEOPLE.search(name)
    return not (is_known or _TITLES.search(cell) or heading_of(name))
