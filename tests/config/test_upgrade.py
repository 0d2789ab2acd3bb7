"""A database that a release wrote opens whole. Each in tests/released/ was killed in the middle of a game."""

import json
import sqlite3
from contextlib import closing

import pytest

from games.time import now_ms
from tests.servers import ROOT, Program, Site

DUMPS = sorted((ROOT / "tests" / "released").glob("*.sql"))


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
def test_serve_migrates_a_released_database_and_its_game_carries_on(dump, tmp_path):
    kept = json.loads(dump.with_suffix(".json").read_text())
    with closing(sqlite3.connect(tmp_path / "veranda.sqlite3", isolation_level=None)) as database:
        database.executescript(dump.read_text(encoding="utf-8"))
        # Or the game would be abandoned, 30 days after the dump was made.
        database.execute("UPDATE games_table SET active_at = ? WHERE code = ?", (now_ms(), kept["playing"]))
    with Site(tmp_path) as site:
        programs = [Program(site.url, token) for token in kept["tokens"]]
        assert {code: programs[0].get(f"/tables/{code}/record") for code in kept["records"]} == kept["records"]
        assert [line["text"] for line in programs[0].get(f"/tables/{kept['playing']}/chat")] == ["Añejo 🎲"]
        with programs[0].connect(kept["playing"]) as one, programs[1].connect(kept["playing"]) as two:
            (one if one.on_turn else two).act()
    assert "Traceback" not in site.log.read_text()
