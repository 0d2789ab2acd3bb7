import pytest

from games.bots import choose_move, medium
from games.rules import engine_for

LUDI = engine_for("ludi", 2, {"safe": "stars"})


def facing(mine, theirs, die):
    return LUDI.roll(LUDI.begin(pieces=(mine, theirs)), (die,))


@pytest.mark.parametrize(
    ("at", "theirs", "die", "expected"),
    [
        pytest.param(7, (36, -1, -1, -1), 3, 10 * (60 + 36) + 10, id="capture"),
        pytest.param(-1, (-1, -1, -1, -1), 6, 10 * (50 + 10), id="leaving base for a safe square"),
        pytest.param(50, (-1, -1, -1, -1), 6, 10 * (35 + 30) + 56, id="from the track to home"),
        pytest.param(51, (-1, -1, -1, -1), 2, 10 * -20 + 53, id="within the lane"),
        pytest.param(8, (31, 33, -1, -1), 2, 10 * (-10 - 2 * 20) + 10, id="off a star into two threats"),
        pytest.param(10, (31, -1, -1, -1), 5, 10 * 20 + 15, id="out of a threat"),
        pytest.param(24, (49, -1, -1, -1), 3, 10 * 34 + 27, id="a piece about to turn off threatens no further"),
    ],
)
def test_a_move_scores_by_the_rule(at, theirs, die, expected):
    assert medium.score(LUDI, facing((at, 56, 56, 56), theirs, die), (0, die)) == expected


def test_a_tie_goes_to_the_first_move():
    assert choose_move("medium", LUDI, facing((56, -1, -1, -1), (-1, -1, -1, -1), 6)) == (1, 6)
