"""Matches between levels, and what their results are worth."""

from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from math import sqrt
from multiprocessing import get_context
from random import Random
from time import thread_time
from typing import Any

from games.rules import Engine, Ludo, State, Throw, engine_for
from games.rules.dice import CUP_ODDS
from games.rules.record import MAX_ACTIONS

from .hard.network import network_for
from .levels import choose_move

Z_95 = 1.96
BANDS = 11  # chances are grouped to the nearest tenth
FORECAST_EVERY = 10  # throws
GAMES_PER_TASK = 5


@dataclass(frozen=True)
class Match:
    """One side plays at `level` and all the others at `rival`."""

    game: str
    seats: int
    rules: Mapping[str, Any]
    level: str
    rival: str
    seed: int
    forecasts: bool = False


@dataclass
class Band:
    """Forecasts of about one size: how many, the sum of their chances, and how many came true."""

    count: int = 0
    called: float = 0.0
    won: int = 0


@dataclass
class Outcome:
    won: bool = False
    throws: int = 0
    choices: int = 0  # those of `level`, as are the two times
    seconds: float = 0.0
    slowest: float = 0.0
    bands: list[Band] = field(default_factory=list)


def play_match(match: Match, games: int, jobs: int) -> Iterator[Outcome]:
    """Each game's outcome, the same however many processes share the work."""
    if jobs == 1:
        yield from map(partial(play_game, match), range(games))
        return
    pool = ProcessPoolExecutor(jobs, get_context("spawn"))
    try:
        yield from pool.map(partial(play_game, match), range(games), chunksize=GAMES_PER_TASK)
    finally:
        pool.shutdown(cancel_futures=True)


def play_game(match: Match, number: int) -> Outcome:
    """Plays to the first place. The side, and then the seat that starts, rotate with the game's number."""
    engine = engine_for(match.game, match.seats, match.rules)
    dice, whims = Random(f"dice {match.seed} {number}"), Random(f"whims {match.seed} {number}")
    first, side = divmod(number, engine.side_count)
    state, outcome, seen = engine.begin(first % engine.seats), Outcome(), []
    for _ in range(MAX_ACTIONS):
        if state.places:
            break
        if state.phase != "move":
            outcome.throws += 1
            if match.forecasts and state.phase == "roll" and outcome.throws % FORECAST_EVERY == 0:
                seen.append(state)
            state = engine.roll(state, random_throw(engine, state, dice))
        elif engine.side_of[state.turn] != side:
            state = engine.move(state, *choose_move(match.rival, engine, state, whims))
        else:
            started = thread_time()
            move = choose_move(match.level, engine, state, whims)
            if len(state.moves) > 1:
                took = thread_time() - started
                outcome.choices += 1
                outcome.seconds += took
                outcome.slowest = max(outcome.slowest, took)
            state = engine.move(state, *move)
    outcome.won = state.places[:1] == (side,)
    if seen and state.places and isinstance(engine, Ludo):
        outcome.bands = _bands(engine, seen, state.places[0])
    return outcome


def random_throw(engine: Engine, state: State, random: Random) -> Throw:
    if state.phase == "opening":
        return (random.randint(1, 6),)
    if engine.has_cup and random.randrange(CUP_ODDS) == 0:
        return ()
    return tuple(random.randint(1, 6) for _ in range(engine.dice))


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval for a share.

    >>> [round(end, 4) for end in wilson_interval(81, 263)]
    [0.2553, 0.3662]
    """
    centre = wins + Z_95**2 / 2
    reach = Z_95 * sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    return max(0.0, (centre - reach) / (games + Z_95**2)), min(1.0, (centre + reach) / (games + Z_95**2))


def calibration(outcomes: list[Outcome]) -> Iterator[tuple[int, float, float, float]]:
    """For each band in use: its forecasts, their mean, the share that came true, and that share's 95% margin."""
    for by_game in zip(*(outcome.bands for outcome in outcomes if outcome.bands), strict=True):
        if count := sum(band.count for band in by_game):
            share = sum(band.won for band in by_game) / count
            # One game's positions share one result, so the games are what vary independently.
            margin = Z_95 * sqrt(sum((band.won - share * band.count) ** 2 for band in by_game)) / count
            yield count, sum(band.called for band in by_game) / count, share, margin


def _bands(engine: Ludo, states: list[State], winner: int) -> list[Band]:
    bands = [Band() for _ in range(BANDS)]
    for chances in network_for(engine).chances(states).tolist():
        for side, chance in enumerate(chances):
            band = bands[round(chance * (BANDS - 1))]
            band.count += 1
            band.called += chance
            band.won += side == winner
    return bands
