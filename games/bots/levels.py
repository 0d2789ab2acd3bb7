"""The levels by name."""

from random import Random

from games.rules import Engine, Ludo, Move, State

from . import easy, hard, medium

LEVELS = ("easy", "medium", "hard")
DEFAULT_LEVEL = "medium"

_random = Random()


def choose_move(level: str, engine: Engine, state: State, random: Random = _random) -> Move:
    """The move that this level plays in a state whose phase is `move`. Any thread may call it."""
    assert isinstance(engine, Ludo), "only Ludo has moves to choose"
    if level not in LEVELS:
        raise ValueError(f"level must be one of {', '.join(LEVELS)}, not {level!r}")
    if len(state.moves) == 1:
        return state.moves[0]
    if level == "easy":
        return easy.choose(engine, state, random)
    if level == "hard":
        return hard.choose(engine, state)
    return medium.choose(engine, state)
