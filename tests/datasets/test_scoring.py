import json
from itertools import groupby
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import SAMPLE

import cpmaze

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
WORDS = {"U": "up", "D": "down", "L": "left", "R": "right"}
RIGHT, WRONG, OTHER = "RRRRDDLLL", "RRRDRDLLL", "DDRRUURRDD"


def walk(moves):
    cells = [(1, 0)]
    for move in moves:
        cells.append((cells[-1][0] + STEPS[move][0], cells[-1][1] + STEPS[move][1]))
    return cells


@pytest.fixture(scope="module")
def hook():
    return cpmaze.build(walk(RIGHT), size=5, method="repair", seed=1).maze


def spellings(moves):
    words, cells = [WORDS[move] for move in moves], walk(moves)
    counted = [(move, len(list(same))) for move, same in groupby(moves)]
    steps = list(enumerate(zip(words, cells[1:], strict=True), 1))
    number = ["", "one", "two", "three", "four"]
    return {
        "m": moves,
        "x": OTHER,
        "other": WRONG if moves == RIGHT else RIGHT,
        "lower": moves.lower(),
        "commas": ", ".join(moves),
        "spaced": " ".join(moves),
        "halves": f"{moves[:5]}\n{moves[5:]}",
        "words": ", ".join(words),
        "then": ", then ".join(words),
        "twice": ", ".join(f"{WORDS[move].title()} ({move})" for move in moves),
        "compass": " ".join(moves.translate(str.maketrans("UDLR", "NSWE"))),
        "arrows": moves.translate(str.maketrans("UDLR", "↑↓←→")),
        "linked": " → ".join(moves),
        "latex": " ".join(f"\\{word}arrow" for word in words),
        "counts": " ".join(f"{move}{count}" for move, count in counted),
        "before": ", ".join(f"{count} {WORDS[move]}" for move, count in counted),
        "prose": ", then ".join(f"go {WORDS[move]} {number[n]} times" for move, n in counted),
        "cells": " -> ".join(map(str, cells)),
        "bare": " ".join(f"{row},{col}" for row, col in cells),
        "signs": moves.translate(str.maketrans("UDLR", "^v<>")),
        "objects": json.dumps([{"row": row, "col": col} for row, col in cells]),
        "later": ", ".join(map(str, cells[1:])),
        "pairs": json.dumps(cells),
        "list": json.dumps(list(moves)),
        "quoted": str(words),
        "bullets": "\n".join(f"- {word.title()}" for word in words),
        "steps": "\n".join(f"{n}. Move {w} to {c}, which fits the order." for n, (w, c) in steps),
        "table": "\n".join(f"| {n} | {w} | {c} | fine |" for n, (w, c) in steps),
        "visits": "\n".join(f"Step {n}: {c} is next" for n, c in enumerate(cells)),
    }


REPLIES = [
    *(f"{{{name}}}" for name in spellings(RIGHT) if name not in ("x", "other")),
    *(f"<answer>{{{name}}}</answer>" for name in spellings(RIGHT) if name not in ("x", "other")),
    "First I tried {other}.\n<answer>\n{m}\n</answer>\nI also looked at {x}.",
    "<answer>{other}</answer> Wait, that is not it. <ANSWER> {spaced} </ANSWER>",
    "<answer>{other}</answer>\nOn second thought, my final answer is {m}.",
    "You want <answer>...</answer>, so: <answer>{m}</answer>",
    "<answer>{m}</answer>\nI put it in <answer></answer> tags, as you asked.",
    "I will use <answer> tags. Trying {other} first.\n\n<answer>{m}</answer>",
    "So we get <answer>{m}",
    "The correct answer is {other}? No. <answer>{m}",
    "<answer>{m}</answer> The count of turns is \\boxed{{3}}.",
    "<answer>{m}</answer> Let me say it again: <answer>RR",
    "<answer>{m}</answer> It ends at \\boxed{{(3,1)}}.",
    "<answer>{m}</answer> <answer>as above</answer>",
    "&lt;answer&gt;{m}&lt;/answer&gt;",
    "<answer>**{m}**</answer>",
    "<answer>The moves are {words}.</answer>",
    "<answer>{m} (9 moves)</answer>",
    "<think>Perhaps <answer>{other}</answer></think>\n{m}",
    "Maybe {other}?</think>The way is {m}.",
    "After {other} we find $\\boxed{{{m}}}$.",
    "\\[ \\boxed{{\\text{{{commas}}}}} \\]",
    "$$\\boxed{{{latex}}}$$",
    "I considered {other}.\n\n**Final answer:** `{m}`",
    "## Answer\n\n{m}\n\nThis leads from (1,0) to (3,1). I hope that's right!",
    "The answer is {m}. Another try, {other}, did not get there.",
    "Answer: {other}\n\nWait, I made a mistake. It should be {m}.",
    "Answer: {m}\n\nCheck: going {x} is another idea.",
    "Here you are:\n```text\n{m}\n```\nLet me know if you'd like more.",
    '{{"reasoning": "not {other}", "answer": "{m}"}}',
    '```json\n{{"moves": {list}}}\n```',
    '{{"path": {pairs}}}',
    "{{'answer': {quoted}}}",
    "From the start, {prose}. That reaches the goal.",
    "I can move up, down, left or right. Let's go {then}.",
    "The path {other} is a dead end, so I take {m} instead.",
    "Take {m}. Note that {other} fails.",
    "Take {m}, which has no dead ends. The first moves, RR, are forced.",
    "The path is {cells}.",
    "The cells are:\n{cells}\n\nAs moves: {m}",
    "Go {words} ({m}).",
    "Let me trace it.\n\n{steps}\n\nThat is the goal.",
    "Let me trace it.\n{steps}\n{m}",
    "| Step | Move | Cell | Check |\n|---|---|---|---|\n{table}",
    "The answer is {m}, 9 moves in all.",
    "Answer: {compass}",
    "The answer is not {other} but {m}.",
    "To find the answer:\nfirst I try right, down, right and see.\nThen I get {m}",
    "<answer>{m}</answer>\nThe final moves are left, left, left.",
    "All right. {words}. Right?",
    "Final Answer: {bare}",
    "Ｍoves：{commas}\r\n",
    "答案是{m}。",
]
UNREADABLE = [
    "",
    None,
    42,
    {"error": "timeout"},
    "I cannot solve this maze.",
    "I'd say there's no way from (1,0) to (3,1), right?",
    "Each move goes up, down, left or right, but I am lost.",
    "<answer></answer>",
    "<answer>...</answer>",
    f"Maybe {RIGHT}. <answer>no idea</answer>",
    f"<answer>{RIGHT} or {WRONG}</answer>",
    f"<answer>{RIGHT}</answer> No, wait. <answer>no solution</answer>",
    f"<answer>{RIGHT}</answer> <answer>{RIGHT} or {WRONG}</answer>",
    f"It is {WRONG} or {RIGHT}.",
    f"<think>It may be {RIGHT}, but let me",
    f"I tried {RIGHT}.\nFinal answer: no solution exists.",
    "red, yellow, blue, green",
    "R999999999999",
]


@pytest.mark.parametrize("template", REPLIES)
def test_a_reply_is_judged_by_its_final_answer(hook, template):
    right, wrong = (template.format(**spellings(moves)) for moves in (RIGHT, WRONG))
    grades = [cpmaze.score_reply(hook, reply) for reply in (right, wrong)]
    assert [(g.verdict, g.progress) for g in grades] == [("correct", 1), ("wrong", 0.3333)]


@pytest.mark.parametrize("reply", UNREADABLE)
def test_a_reply_with_no_single_answer_is_unreadable(hook, reply):
    assert cpmaze.score_reply(hook, reply).verdict == "unreadable"


@pytest.mark.parametrize(
    "reply",
    [list(RIGHT), walk(RIGHT), {"answer": RIGHT}, {"content": [{"type": "text", "text": RIGHT}]}],
)
def test_a_reply_may_be_a_json_value(hook, reply):
    assert cpmaze.score_reply(hook, reply).verdict == "correct"


@pytest.mark.parametrize(("moves", "progress"), [(RIGHT[:-1], 0.8889), (RIGHT + "L", 1), ("U", 0)])
def test_too_few_or_too_many_moves_are_wrong(hook, moves, progress):
    grade = cpmaze.score_reply(hook, f"<answer>{moves}</answer>")
    assert (grade.verdict, grade.progress) == ("wrong", progress)


def test_a_reply_that_is_cut_short_or_counts_from_one_says_so(hook):
    for reply in ("<answer>RRRR", "<think>It may be", "So \\boxed{RRR"):
        grade = cpmaze.score_reply(hook, reply)
        assert grade.cut_short and grade.reason.endswith("the reply was cut short")
    assert not cpmaze.score_reply(hook, "<answer>RR</answer> I used <answer> tags.").cut_short
    for moves, skipped, would_be_right in ((RIGHT, 0, True), (RIGHT, 1, True), (WRONG, 0, False)):
        cells = [(row + 1, col + 1) for row, col in walk(moves)[skipped:]]
        grade = cpmaze.score_reply(hook, f"<answer>{cells}</answer>")
        assert (grade.verdict, grade.cut_short, grade.from_one) == ("wrong", False, would_be_right)
        assert ("counted from 1" in grade.reason) == would_be_right


def test_a_data_sets_own_rows_are_scored():
    row = json.loads(SAMPLE.read_text()) | {"id": "a"}
    arrays = row | {"grid": np.array(row["grid"]), "version": np.int64(1)}
    assert cpmaze.score_reply(arrays, row["route"]).verdict == "correct"
    assert cpmaze.score([row, cpmaze.load(SAMPLE)], {"a": row["route"], 1: "U"}).accuracy == 0.5
    for rows, message in (([row, 7], "row 2: expected a maze"), (row, "a list of rows")):
        with pytest.raises(cpmaze.CpmazeError, match=message):
            cpmaze.score(rows, {})


PIECES = ["<answer>", "</answer>", "\\boxed{", "}", '"answer":', "[", "]", "(1,0)", "RRD", "\n"]
PIECES += [" ", "up", "3", "9" * 5000, "or", "Answer:", "<think>", "\ud800", "\0", "&#99999999999;"]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=20).map("".join))
def test_no_reply_raises(hook, reply):
    assert 0 <= cpmaze.score_reply(hook, reply).progress <= 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_command_counts_by_size_and_level(run, write, encoding):
    options = ["--size=6-7", "--difficulty=2-3", "--method=anneal", "--budget=.05", "--jobs=1"]
    run("dataset", "--count=4", "--seed=1", *options, "-o", "set.jsonl")
    a, b, c, d = map(json.loads, Path("set.jsonl").read_text().splitlines())
    replies = [
        {"id": a["id"], "reply": f"<answer>{a['answer']}</answer>"},
        {"id": b["id"], "reply": b["answer"][:-1]},
        {"id": 2, "reply": None},
        {"id": "stranger", "reply": "RRD"},
    ]
    text = "\r\n".join(map(json.dumps, replies)) + '\n{"id": "torn'
    ran = run("score", "set.jsonl", write(text.encode(encoding)), "--json")
    counts = [ran.json[key] for key in ("correct", "wrong", "unreadable", "missing")]
    assert (ran.code, counts) == (0, [1, 1, 1, [d["id"]]])
    assert ran.json["progress"] == pytest.approx((2 - 1 / len(b["answer"])) / 3, abs=1e-3)
    for line, verdict in ((a, "correct"), (b, "wrong"), (c, "unreadable")):
        assert ran.json["by_size"][line["size"]][verdict] == 1
        assert ran.json["by_level"][str(line["level"])][verdict] == 1
    assert "line 4: no maze has the id 'stranger'" in ran.err and "line 5" in ran.err
    assert "33.3%" in run("score", "set.jsonl", "input.txt").out
    ran = run("score", "set.jsonl", "set.jsonl")
    assert (ran.code, "holds no reply" in ran.err) == (2, True)
