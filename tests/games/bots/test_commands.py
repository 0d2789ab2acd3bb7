import json
import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.bots import LEVELS
from games.bots.arena import Band, Match, Outcome, calibration, play_match, wilson_interval
from games.rules import engine_for
from games.rules.presets import SHIPPED

CAPTURE = {
    "format": 1,
    "game": "luddo",
    "seats": 2,
    "start": [[1, 17, -1, -1], [46, -1, -1, -1]],
    "actions": [{"roll": [3]}],
}


def run(*arguments, out=None):
    out = out or StringIO()
    call_command(*arguments, stdout=out, verbosity=0)
    return out.getvalue()


def file_of(tmp_path, *records):
    path = tmp_path / "records.jsonl"
    path.write_text("\n".join(map(json.dumps, records)))
    return str(path)


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_suggests_the_capture(tmp_path, level):
    assert run("suggest", "--level", level, file_of(tmp_path, CAPTURE)) == '{"piece": 1, "die": 3}\n'


def test_suggest_says_when_there_is_no_move_and_goes_on(tmp_path):
    out = StringIO()
    with pytest.raises(SystemExit, match="1"):
        run("suggest", file_of(tmp_path, CAPTURE | {"actions": []}, CAPTURE), out=out)
    assert [json.loads(line) for line in out.getvalue().splitlines()] == [
        {"error": "there is no move to choose: seat 0 must throw"},
        {"piece": 1, "die": 3},
    ]


def test_review_prints_a_line_for_each_record(tmp_path):
    lucky, unlucky = map(
        json.loads, run("review", file_of(tmp_path, CAPTURE, CAPTURE | {"actions": [{"roll": [5]}]})).splitlines()
    )
    assert lucky["luck"][0] > 0 > unlucky["luck"][0]


@pytest.mark.parametrize("preset", SHIPPED, ids=lambda preset: preset.slug)
def test_the_arena_plays_every_preset(preset):
    defaults = engine_for(preset.game, 4).rules()
    assert all(defaults[name] != value for name, value in preset.rules.items())
    told = run("arena", "medium", "easy", "--preset", preset.slug, "--games", "4", "--jobs", "1")
    assert re.match(r"medium against [13] easy: first in [0-4] of 4 games", told)


def test_the_arena_plays_its_own_rules_and_tabulates_calibration():
    own = ["--game", "ludi", "--seats", "5", "--rules", '{"pieces": 1}']
    told = run("arena", *own, "--games", "20", "--jobs", "1", "--calibration")
    assert "an equal gets 20.0%" in told
    assert len(re.findall(r"(?m)^( +[\d.]+%){3} +[\d,]+$", told)) > 5


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--rules", "{"], "not valid JSON"),
        (["--rules", "[]"], "JSON object"),
        (["--rules", '{"walls": true}'], 'no option "walls"'),
        (["--preset", "ludi-partners", "--seats", "3"], "partners needs 4 or 6 seats"),
        (["--preset", "snakes", "--calibration"], "for Ludo"),
        (["--games", "0"], "at least 1"),
    ],
)
def test_the_arena_names_what_is_wrong(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        run("arena", *arguments)


def test_a_match_is_the_same_on_any_number_of_cores():
    match = Match("ludi", 4, {"pieces": 2, "dice_cup": "reroll"}, "hard", "easy", seed=1)
    alone, shared = ([(game.won, game.throws) for game in play_match(match, 12, jobs)] for jobs in (1, 2))
    assert alone == shared
    assert len(set(alone)) > 6


def test_the_interval_is_wilsons():
    assert wilson_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_calibration_counts_a_game_as_one_trial():
    outcomes = [Outcome(bands=[Band(10, 7.0, 10 * won), Band()]) for won in (True, False) * 50]
    assert list(calibration(outcomes)) == [(1000, 0.7, 0.5, pytest.approx(1.96 * 0.05))]
