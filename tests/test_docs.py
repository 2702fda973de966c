"""Every command and example in the docs works as typed. Long ones get less to do."""

import re
import shlex
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from support import ROOT

import cpmaze

PAGES = [ROOT / "README.md", ROOT / "models/README.md", *sorted(ROOT.glob("docs/*.md"))]
SLOW = ("research.md", "publishing.md")
# Installing is what runs these tests, and test_datasets.py runs a cluster.
ELSEWHERE = ("make", "pip", "dask")
SMALLER = {
    "build": ["--budget=0.02"],
    "fix": ["--budget=0.1"],
    "book": ["--jobs=1", "--budget=0.02"],
    "dataset": ["--jobs=1", "--budget=0.02"],
    "compare": ["--jobs=1", "--budget=0.02", "--trials=1"],
    "experiment": ["--jobs=1"],
}
READERS = {
    "text route": lambda path: cpmaze.read_route(path).cells == ((1, 0), (1, 1), (1, 2), (2, 2)),
    "text maze": lambda path: cpmaze.solve(cpmaze.read_puzzle(path)).solved,
    "text walls": lambda path: cpmaze.solve_walls(cpmaze.read_walls(path)).solved,
}


def run_line(line, run):
    line = re.sub(r"--scheduler \S+", "", line)
    words = shlex.split(line, comments=True)
    words = [found for w in words for found in (sorted(Path().glob(w)) if "*" in w else [w])]
    if words[0] == "make":
        assert f"\n{words[1]}:" in (ROOT / "Makefile").read_text()
    elif words[0] == "python":
        subprocess.run([sys.executable, *words[1:]], check=True)
    elif words[0] not in ELSEWHERE:
        assert words[0] == "cpmaze"
        builds = words[1] != "book" or "m.json" not in words
        words += ["--method=anneal"] * (words[1] == "book" and builds)
        ran = run(*words[1:], *SMALLER.get(words[1], []) * builds)
        assert ran.code == (1 if line.endswith("# exits 1") else 0), (line, ran.err)


@pytest.mark.parametrize(
    "page",
    [pytest.param(page, marks=[pytest.mark.slow] * (page.name in SLOW)) for page in PAGES],
    ids=lambda page: str(page.relative_to(ROOT)),
)
def test_page(page, run, write, monkeypatch):
    for folder in ("examples", "models", "benchmarks", "docs"):
        shutil.copytree(ROOT / folder, folder)
    for plan in Path().glob("models/plans/*.toml"):
        kept = re.sub(r"(?m)^(budget|seeds) = .*\n", "", plan.read_text())
        plan.write_text(re.sub(r"(?m)^sizes = .*", "sizes = 6", kept) + "budget = 0.005\n")
    pupils = Path("examples/class.csv")
    pupils.write_bytes(b"".join(pupils.read_bytes().splitlines(keepends=True)[:7]))
    for name in ("build", "build_book"):
        monkeypatch.setattr(cpmaze, name, partial(getattr(cpmaze, name), budget=0.02))
    text = page.read_text(encoding="utf-8")
    for kind, block in re.findall(r"(?ms)^```(.*?)\n(.*?)^```", text):
        if kind == "sh":
            for line in block.splitlines():
                run_line(line, run)
        elif kind == "python":
            exec(block, {})
        else:
            assert READERS[kind](write(block)), block
    for target, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", text):
        assert (page.parent / target).exists()
        if anchor:
            headings = re.findall(
                r"(?m)^#+ (.*)", (page.parent / target).read_text(encoding="utf-8")
            )
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
