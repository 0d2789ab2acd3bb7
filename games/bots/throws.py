"""What the next throw may be."""

from functools import cache
from itertools import combinations_with_replacement

from games.rules import FACES, Engine, Throw
from games.rules.dice import CUP_ODDS


def possible_throws(engine: Engine) -> dict[Throw, float]:
    """Each throw after the roll-off, with its probability. Two dice are listed once, the lower first."""
    return _possible_throws(engine.dice, engine.has_cup)


@cache
def _possible_throws(dice: int, has_cup: bool) -> dict[Throw, float]:
    off_board = 1 / CUP_ODDS if has_cup else 0.0
    throws = {
        throw: (1 - off_board) * len(set(throw)) / len(FACES) ** dice
        for throw in combinations_with_replacement(FACES, dice)
    }
    return throws | {(): off_board} if has_cup else throws
