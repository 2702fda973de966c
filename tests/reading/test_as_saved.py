"""Files as people saved them, through the command."""

import json

import pytest
from support import INPUTS

CASES = [
    (folder, json.loads(line))
    for folder in (INPUTS / "as-saved", INPUTS / "more-files", INPUTS / "own-work")
    for line in (folder / "answers.jsonl").read_text().splitlines()
]


@pytest.mark.parametrize(("folder", "case"), CASES, ids=[case["command"] for _, case in CASES])
def test_each_file_gives_its_answer(run, monkeypatch, folder, case):
    monkeypatch.chdir(folder)
    ran = run(*case["command"].split(), "--json")
    if ran.code == 2 and case.get("or_refuses"):
        assert "line 1" in ran.err
    else:
        assert ran.code != 2, ran.err
        assert {key: ran.json[key] for key in case["gives"]} == case["gives"]
