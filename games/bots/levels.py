"""The levels by name."""

from random import Random

from games.rules import Engine, Ludo, Move, State

from . import easy, medium

LEVELS = ("easy", "medium")
DEFAULT_LEVEL = "medium"

_random = Random()


def choose_move(level: str, engine: Engine, state: State, random: Random = _random) -> Move:
    """The move that this level plays in a state whose phase is `move`."""
    assert isinstance(engine, Ludo), "only Ludo has moves to choose"
    if len(state.moves) == 1:
        return state.moves[0]
    if level == "easy":
        return easy.choose(engine, state, random)
    return medium.choose(engine, state)
