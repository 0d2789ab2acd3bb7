"""Positions and records for the tests of computer players."""

from itertools import islice
from random import Random

from hypothesis import settings
from hypothesis import strategies as st

from games.rules import engine_for
from games.rules.record import parse_record

from ..rules.strategies import random_game, setups

ludo_setups = setups(games=("luddo", "ludi"))
seeds = st.integers(0, 2**32)


def quick(examples):
    return settings(max_examples=examples, deadline=None, derandomize=True)


def after_throws(engine, pieces, *throws):
    """Seat 0, having made these throws from these positions. A plain number is one die."""
    state = engine.begin(pieces=pieces)
    for throw in throws:
        state = engine.roll(state, (throw,) if isinstance(throw, int) else throw)
    return state


def some_states(engine, seed, phase, count):
    """A sample from the whole of one random game."""
    random = Random(seed)
    states = [before for before, _, _ in islice(random_game(engine, random), 3000) if before.phase == phase]
    return random.sample(states, min(count, len(states)))


def random_actions(game, seats, rules, seed):
    return [action for _, action, _ in random_game(engine_for(game, seats, rules), Random(seed))]


def record_of(game, seats, rules, actions, **more):
    return parse_record({"format": 1, "game": game, "seats": seats, "rules": rules, "actions": actions} | more)
