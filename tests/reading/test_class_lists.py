import openpyxl
import pytest
from support import INPUTS

from cpmaze import CpmazeError, CpmazeWarning
from cpmaze.reading.class_lists.reader import read_pupils

NAMES = ["José", "Anna-Lena", "Bo"]
LISTS = {
    "typed": "José\nAnna-Lena\nBo\n",
    "decomposed": "Jose\u0301\r\nAnna-Lena\r\n\r\n Bo ",
    "one line": "José, Anna-Lena, Bo",
    "numbered": "1. José\n2. Anna-Lena\n3) Bo\n",
    "headed": "\ufeffName\nJosé\nAnna-Lena\nBo\n",
    "ids": "17,José,M\n18,Anna-Lena,F\n19,Bo,M\n",
    "full": "Student Name\nJosé García López\nAnna-Lena Berg\nBo Li\n",
    "inverted": 'Pupil,Year\n"García, José Luis",3\n"Berg, Anna-Lena",3\n"Li, Bo",3\n',
    "inverted, no head": '"García, José"\n"Berg, Anna-Lena"\n"Li, Bo"\n',
    "initials": "José G.\nAnna-Lena\nBo\n",
    "american": "Teacher Name,Last Name,First Name,Parent First Name\n"
    "Ms Ng,García,José,Ana\nMs Ng,Berg,Anna-Lena,Uta\nMs Ng,Li,Bo,Wei\n",
    "preferred": "Legal Forename,Preferred Forename,Surname\n"
    "José,,García\nAnna-Lena,,Berg\nBoris,Bo,Li\n",
    "name and surname": "Surname\tName\nGarcía\tJosé\nBerg\tAnna-Lena\nLi\tBo\n",
    "german": "sep=;\nKlasse 3;;\n;;\nNr;Name;Vorname\n1;García;José\n2;Berg;Anna-Lena\n3;Li;Bo\n",
    "french": "Élèves;Né(e) le\nGARCÍA José;1/2/18\nVAN BERG Anna-Lena;3/4/18\nLI Bo;5/6/18\n",
    "whole and surname": "Name,Surname\nJosé Ruiz,Ruiz\nAnna-Lena Berg,Berg\nBo Li,Li\n",
    "spanish": "Apellidos;Nombre del alumno\nGarcía;José\nBerg;Anna-Lena\nLi;Bo\n",
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", LISTS)
def test_lists_as_schools_export_them(write, kind):
    for encoding in ("utf-8", "utf-16", "cp1252")[: 2 if kind in ("decomposed", "headed") else 3]:
        pupils = read_pupils(write(LISTS[kind].encode(encoding), "class.csv"))
        assert [pupil.name for pupil in pupils] == NAMES


def test_a_workbook(tmp_path):
    workbook = openpyxl.Workbook()
    for row in [("No", "First name"), *enumerate(NAMES)]:
        workbook.active.append(row)
    workbook.save(tmp_path / "class.xlsx")
    assert [pupil.name for pupil in read_pupils(tmp_path / "class.xlsx")] == NAMES


def test_namesakes_get_headings_of_their_own(write):
    pupils = read_pupils(write("First,Last\nEmma,Berg\nMary Jane,Li\nEmma,Ng\nAl,\nAl,\n"))
    assert [p.heading for p in pupils] == ["Emma Berg", "Mary Jane", "Emma Ng", "Al (1)", "Al (2)"]


def test_a_line_with_no_name_is_never_dropped_in_silence(write):
    with pytest.warns(CpmazeWarning) as caught:
        assert len(read_pupils(write("First name,Surname\nBo,Li\n,Berg\nTotal: 2,\n"))) == 1
    assert ["line 3" in str(caught[0].message), "line 4" in str(caught[1].message)] == [True] * 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("García,José\nLi,Bo\n", "columns 1 and 2 could each hold"),
        ("First name\n", "no names"),
        ("No,Surname\n1,Li\n", "line 1: no column has first names"),
        ("", "no names"),
        ('Bo\n"José\nAl\n', "quotation mark"),
    ],
)
def test_a_list_that_is_unclear_is_refused(write, text, cause):
    with pytest.raises(CpmazeError, match=f"class.csv: .*{cause}"):
        read_pupils(write(text, "class.csv"))


def test_a_gradebook():
    with pytest.warns(CpmazeWarning, match="gradebook.csv: line 2 .* 'Points Possible'"):
        pupils = read_pupils(INPUTS / "more-files/class-gradebook.csv")
    assert [pupil.capitals for pupil in pupils] == ["ADA", "OTIS", "YİĞİT"]
    assert read_pupils(INPUTS / "more-files/class-cp1251.csv")[1].name == "Борис"


@pytest.mark.parametrize(
    "text",
    [
        "First,Last,Mark\nMax,Li,3\nSoma,Ng,5\nClass,Average,4",
        "Name,Mark\nMax,3\nSoma,5\nMean,4",
        "Name,Mark\nMax Li,3\nSoma Ng,5\nTotal marks available,9",
        "Name;Note\nMax;3\nSoma;5\nNotendurchschnitt;4",
        "Name,ID,Mark\nMax,1,3\nSoma,2,5\nMin,,3",
        'Name,ID,Mark\n"Li, Max",1,3\n"Ng, Soma",2,5\nCurve,,3',
    ],
)
def test_a_row_of_sums_is_no_pupil(write, text):
    with pytest.warns(CpmazeWarning, match="line 4 .* gets no maze"):
        assert [pupil.name for pupil in read_pupils(write(text))] == ["Max", "Soma"]


def test_a_row_that_lacks_the_others_id_is_kept_with_a_warning(write):
    with pytest.warns(CpmazeWarning, match="line 4 lacks the others' ID"):
        assert len(read_pupils(write("Name,Student ID\nAl,1\nBo,2\nCy,"))) == 3


@pytest.mark.parametrize(
    ("name", "capitals"),
    [
        *((name, "OTIS") for name in ("Vale, Otis, Jr.", "Otis Vale, III", "Vale Jr., Otis")),
        ("Yılmaz, Ali", "ALİ"),
        ("Müller, Ali", "ALI"),
        (", Jr.", "JR."),
    ],
)
def test_the_letters_of_a_name(write, name, capitals):
    assert read_pupils(write(f'"{name}"'))[0].capitals == capitals


@pytest.mark.parametrize("text", ["Bo\n" * 1001, "Bo\n" * 20_000, "Bo," * 20_000], ids=len)
def test_a_list_that_is_too_long(write, text):
    with pytest.raises(CpmazeError, match="limit of 1000 names"):
        read_pupils(write(text))
