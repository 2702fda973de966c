import pytest

import cpmaze
from cpmaze.reading.class_lists.reader import read_pupils


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", ["Анна"]),
        ("cp1251", ["Анна", "Борис", "Вера"]),
        ("gb18030", ["张三", "李四"]),
        *(("cp1252", [name]) for name in ("José", "Zoë", "Søren", "O’Neil")),
        ("cp1250", ["Łucja", "Michał", "Jędrzej"]),
        ("cp1250", ["Jiří", "Tomáš", "Šárka"]),
        ("cp1253", ["Ελένη", "Γιώργος", "Νίκος"]),
        ("cp1254", ["Yiğit", "Ayşe", "İbrahim", "Barış", "Çağla"]),
        ("cp1252", ["Åsa", "Jürgen", "Conceição"]),
        *((name, ["Анна", "José"]) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-32")),
        *((name, ["Anna", "José"]) for name in ("utf-16-le", "utf-16-be")),
    ],
)
def test_names_keep_their_letters(write, encoding, names):
    pupils = read_pupils(write("\r\n".join(names).encode(encoding)))
    assert [pupil.name for pupil in pupils] == names


@pytest.mark.parametrize(("encoding", "advised"), [("cp1252", 1), ("utf-8", 0), ("utf-16", 0)])
def test_a_line_that_cannot_be_read_in_a_guessed_encoding_suggests_utf_8(write, encoding, advised):
    with pytest.raises(cpmaze.CpmazeError, match=r"input\.txt: line 2") as caught:
        cpmaze.read_route(write("1,0\n1,é\n1,2\n".encode(encoding)))
    assert str(caught.value).count("save the file as UTF-8") == advised


@pytest.mark.parametrize(
    ("data", "read"),
    [
        ("José\r\nNiña\r\nSeán".encode("cp1252"), read_pupils),
        ("José\n".encode() + "Zoë".encode("cp1252"), read_pupils),
        ("(1,0) → (1,1) → (2,1)".encode("gbk"), cpmaze.read_route),
        ("#####\n#S··#\n###E#\n#####".encode("cp1252"), cpmaze.read_walls),
    ],
)
def test_letters_that_cannot_be_told_get_the_advice(write, data, read):
    with pytest.raises(cpmaze.CpmazeError, match=r"input\.txt: .*[Ss]ave .* as UTF-8"):
        read(write(data))
