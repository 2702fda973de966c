"""Files as people saved them, through the command."""

import json

import pytest
from support import INPUTS

FOLDER = INPUTS / "as-saved"
CASES = [json.loads(line) for line in (FOLDER / "answers.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["command"])
def test_each_file_gives_its_answer(run, monkeypatch, case):
    monkeypatch.chdir(FOLDER)
    ran = run(*case["command"].split(), "--json")
    if ran.code == 2 and case.get("or_refuses"):
        assert "line 1" in ran.err
    else:
        assert ran.code != 2, ran.err
        assert {key: ran.json[key] for key in case["gives"]} == case["gives"]
