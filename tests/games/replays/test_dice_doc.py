"""The check printed in docs/dice.md, run as a reader would run it."""

import json
import re
import subprocess
import sys

import pytest

from tests.records import NAMES, saved
from tests.servers import ROOT

PROGRAM = re.search(r"```python\n(.*?)```", (ROOT / "docs" / "dice.md").read_text(), re.DOTALL)[1]


def check(tmp_path, record):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(record))
    return subprocess.run([sys.executable, "-I", "-S", "-c", PROGRAM, path], capture_output=True, text=True)


@pytest.mark.parametrize("name", NAMES)
def test_it_passes_a_true_record(tmp_path, name):
    record = saved(name)
    throws = sum("roll" in action for action in record["actions"])
    assert check(tmp_path, record).stdout.startswith(f"All {throws} throws match")


@pytest.mark.parametrize("name", NAMES)
def test_it_catches_a_changed_throw(tmp_path, name):
    record = saved(name)
    last = [action for action in record["actions"] if action.get("roll")][-1]
    last["roll"][-1] = last["roll"][-1] % 6 + 1
    assert "should be" in check(tmp_path, record).stderr


def test_it_catches_a_dropped_die_another_secret_and_another_first_seat(tmp_path):
    dropped, resealed, reordered = saved("ludi"), saved("ludi"), saved("snakes")
    [action for action in dropped["actions"] if action.get("roll")][-1]["roll"].pop()
    resealed["proof"]["secret"] = "0" * 64
    reordered["first"] = (reordered["first"] + 1) % reordered["seats"]
    assert "should be" in check(tmp_path, dropped).stderr
    assert "does not fit" in check(tmp_path, resealed).stderr
    assert "first seat" in check(tmp_path, reordered).stderr
