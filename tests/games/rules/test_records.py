"""Records, and `manage.py replay`."""

import json
import os
import subprocess
import sys

import pytest

from games.rules import BadRecord
from games.rules.record import parse_record
from tests.records import NAMES, path_of, saved
from tests.servers import ROOT

EXAMPLE = {
    "format": 1,
    "game": "luddo",
    "seats": 2,
    "actions": [{"roll": [6]}, {"roll": [3]}, {"piece": 0, "die": 6}, {"piece": 0, "die": 3}],
}
ITS_END = {"phase": "roll", "turn": 1, "rolls": [], "moves": [], "pieces": [[3, -1, -1, -1], [-1] * 4], "places": []}
REPLAY = [sys.executable, "manage.py", "replay"]
NO_DATABASE = os.environ | {
    "DATABASE_URL": "postgres:///nothing?host=/nowhere",
    "DJANGO_SETTINGS_MODULE": "config.settings",
}


def replay(content, *flags):
    done = subprocess.run([*REPLAY, *flags, "-"], cwd=ROOT, env=NO_DATABASE, input=content, capture_output=True)
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize(
    ("name", "places"),
    list(
        zip(
            NAMES,
            [
                [0, 1, 2, 3],
                [0],
                [2, 0, 1],
            ],
            strict=True,
        )
    ),
)
def test_saved_games_open_for_ever(name, places):
    record = parse_record(saved(name))
    assert (record.dice is not None, record.last_state().public()["places"]) == (True, places)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_the_encoding_line_ends_and_indenting_make_no_difference(encoding):
    text = json.dumps(EXAMPLE | {"players": ["Zoë", "{"]}, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert replay(text.encode(encoding)) == (0, [ITS_END])


def test_a_bad_record_gets_its_line_and_the_rest_go_on():
    good, bad = json.dumps(EXAMPLE), json.dumps(EXAMPLE | {"actions": [{"roll": [6]}, {"roll": [7]}]})
    status, answers = replay("\n".join([bad, good[:40], "", good, "[" * 10**6 + "]" * 10**6, good]).encode())
    assert (status, answers[2], answers[4:]) == (1, ITS_END, [ITS_END])
    for line, cause in ((0, "action 1: "), (1, "not valid JSON"), (3, "nested more than 16")):
        assert cause in answers[line]["error"]


def test_trace_gives_every_state():
    status, [states] = replay(path_of("ludi").read_bytes(), "--trace")
    assert (status, len(states), states[-1]["phase"]) == (0, len(saved("ludi")["actions"]), "over")


def test_standard_input_is_answered_line_by_line():
    with subprocess.Popen(
        [*REPLAY, "-"], cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as command:
        for _ in range(2):
            print(json.dumps(EXAMPLE), file=command.stdin, flush=True)
            assert json.loads(command.stdout.readline()) == ITS_END


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "format must be 1, not 2"),
        ({"first": 2}, "first must be a seat from 0 to 1"),
        ({"rules": {"blokcs": True}}, 'no option "blokcs"'),
        ({"start": [[56] * 4, [-1] * 4]}, "seat 0 has already finished"),
        ({"start": [[57] * 4, [-1] * 4]}, "seat 0 has 57"),
        ({"actions": [{"roll": []}]}, "action 0: "),
        ({"actions": [{"roll": [2, 5]}]}, "action 0: "),
        ({"actions": [{"roll": [True]}]}, "action 0: roll must be a list of whole numbers"),
        ({"actions": [{"roll": [6]}, {"piece": 0, "die": 6}]}, "action 1: "),
        ({"actions": [{"roll": [1]}] * 100_001}, "at most 100,000 actions"),
    ],
)
def test_what_is_wrong_is_named(change, cause):
    with pytest.raises(BadRecord, match=cause):
        parse_record(EXAMPLE | change).last_state()


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(("part", "cause"), [("secret", "does not match the commitment"), ("salt", "proof")])
def test_a_proof_that_does_not_match_is_refused(name, part, cause):
    record = saved(name)
    text = record["proof"][part]
    record["proof"][part] = ("1" if text[0] == "0" else "0") + text[part == "secret" :]
    with pytest.raises(BadRecord, match=cause):
        parse_record(record).last_state()
