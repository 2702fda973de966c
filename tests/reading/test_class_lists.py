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
    pupils = read_pupils(write("First,Last\nEmma,Berg\nEMMA,Ng"))
    assert [p.heading for p in pupils] == ["Emma Berg", "EMMA Ng"]


@pytest.mark.filterwarnings("ignore::cpmaze.CpmazeWarning")
@pytest.mark.parametrize(
    ("name", "spelt"),
    [
        ("cp1250.csv", "ŁUCJA MICHAŁ JĘDRZEJ"),
        ("cp1253.txt", "ΕΛΈΝΗ ΓΙΏΡΓΟΣ ΔΉΜΗΤΡΑ ΝΊΚΟΣ"),
        ("marked-names.csv", "NOAH EMMA EMMA LIAM MIA WILLIAM"),
        ("name-like-a-head.txt", "BEN CARA DEV ALUNA ELI"),
        ("roster.csv", "RAVI TESS"),
        ("surname-first.csv", "LUCIE HUGO INÈS"),
        ("capital-surnames.txt", "NORA WEI OMAR LEA"),
    ],
)
def test_the_sample_lists(name, spelt):
    assert [p.capitals for p in read_pupils(INPUTS / f"own-work/class-{name}")] == spelt.split()


def test_the_user_may_name_the_column(run, write):
    path = write("Nr;Nazwisko;Imię\n1;Nowak;Zofia\n2;Mazur;Marek\n")
    assert "--name-column" in run("book", "--names", path).err
    ran = run("book", "--names", path, "--name-column=imię", "--method=greedy", "--jobs=1")
    assert (ran.code, "for Zofia, Marek" in ran.err) == (0, True)
    assert [p.name for p in read_pupils(write("Li,Bo\nNg,Al"), 2)] == ["Bo", "Al"]
    both = write("First name,Nickname\nRobert,Bob\nAlison,Al")
    assert [p.name for p in read_pupils(both, "Nickname")] == ["Bob", "Al"]
    with pytest.raises(CpmazeError, match="no column is headed 'Rufname'"):
        read_pupils(both, "Rufname")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("First name,Surname\nBo,Li\n,Berg", 3),
        ("Year 4\nBo\nAl", 1),
        ("Mrs Marsh\nBo\nAl", 1),
        ("Aluna\nBo\nAl", 1),
        ("Bo\nAl\nName\nCy", 1),
        ("Name,Mark\nMax Li,3\nSoma Ng,5\nTotal marks available,9", 4),
        ("Name,ID,Mark\nMax,1,3\nSoma,2,5\nMin,,3", 4),
        ('Name,ID,Mark\n"Li, Max",1,3\n"Ng, Soma",2,5\nCurve,,3', 4),
        ("First,Last\nBo,Li\nDev,Marks", 3),
        ("Name,Role\nBo,\nAl,TA", 3),
        ("Name,Role\nBo,student\nAl,mentor", 3),
        ("Name,Leaving date\nBo,\nAl,1/2/26", 3),
        ("Nom Prénom\nLe Goff Anne\nPetit Inès", 2),
        ("Nora Berg\nLI Wei\nOmar Haddad", 2),
        ("Nr;Uczeń\n1;Zofia\n2;Marek", 1),
    ],
)
def test_a_doubt_is_refused_by_its_line(write, text, line):
    with pytest.raises(CpmazeError, match=rf"input\.txt: line {line}: .*\? \w+"):
        read_pupils(write(text))


@pytest.mark.parametrize(
    "text",
    [
        "# Year 4\nBo\nAl",
        "Class 3b, room 12\nName\nBo\nAl",
        "#,Name\n#1,Bo\n#2,Al",
        "Name,Student ID\nBo,1\nAl,",
        "Name,Status\nBo,paid\nAl,paid",
        "```csv\nPupils\nNom Prénom\nLi Bo\nNg Al\n```",
        "Bo Overall\nAl Kind",
        "Bo,student\nAl,student",
        "Surname Forename\nLi Bo\nVAN BERG Al",
    ],
)
def test_lists_with_two_pupils(write, text):
    column = 1 if "Bo,student" in text else None
    assert [pupil.name for pupil in read_pupils(write(text), column)] == ["Bo", "Al"]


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
        "Name;Note\nMax;3\nSoma;5\nNotendurchschnitt;4",
        "Name,Mark\nMax,3\nSoma,5\nTotal: 2,",
        "Name\nMax\nSoma\nOwen (left)",
    ],
)
def test_a_row_that_is_plainly_no_pupil(write, text):
    with pytest.warns(CpmazeWarning, match="line 4 .* gets no maze"):
        assert [pupil.name for pupil in read_pupils(write(text))] == ["Max", "Soma"]


@pytest.mark.parametrize(
    ("name", "capitals"),
    [
        *((name, "OTIS") for name in ("Vale, Otis, Jr.", "Otis Vale, III", "Vale Jr., Otis")),
        ("Yılmaz, Ali", "ALİ"),
        ("Müller, Ali", "ALI"),
        ("Mihai Şerban", "MIHAI"),
        (", Jr.", "JR."),
    ],
)
def test_the_letters_of_a_name(write, name, capitals):
    assert read_pupils(write(f'"{name}"'))[0].capitals == capitals


@pytest.mark.parametrize("text", ["Bo\n" * 1001, "Bo\n" * 20_000, "Bo," * 20_000], ids=len)
def test_a_list_that_is_too_long(write, text):
    with pytest.raises(CpmazeError, match="limit of 1000 names"):
        read_pupils(write(text))
