"""Rolls per CPU-second in random four-seat games to the first place, beside ludo-king-engine in the same run.

Run it from the project's root: python -m bench.engine_speed. It installs the peer into a temporary folder.
"""

import argparse
import random
import subprocess
import sys
from collections.abc import Callable
from importlib import import_module
from tempfile import TemporaryDirectory
from time import process_time

from games.rules import FACES, engine_for

PEER = "ludo-king-engine==0.1.3"
TARGET = 15
ROUNDS = 10  # the engines take turns, so that a busy moment slows both


def our_game() -> int:
    """Plays through the checked calls that a table uses, and counts the rolls."""
    engine = engine_for("luddo", 4)
    throws = [(face,) for face in FACES]
    state, rolls = engine.begin(), 0
    while not state.places:
        if state.phase == "move":
            state = engine.move(state, *random.choice(state.moves))
        else:
            state = engine.roll(state, random.choice(throws))
            rolls += 1
    return rolls


def peer_game() -> int:
    peer = import_module("ludo_engine")
    game, rolls = peer.LudoGame(list(peer.PlayerColor)), 0
    for player in game.players:
        player.set_strategy(peer.RandomStrategy())
    # Its own play_game() never passes the turn after a roll that cannot move.
    while not game.game_over:
        die = game.roll_dice()
        game.play_turn(game.get_current_player().make_strategic_decision(game.get_ai_decision_context(die)), die)
        rolls += 1
    return rolls


def speeds(games: list[Callable[[], int]], seconds: float) -> list[float]:
    rolls, spent = [0] * len(games), [0.0] * len(games)
    for play in games:
        play()  # imports and tables are not timed
    for _ in range(ROUNDS):
        for number, play in enumerate(games):
            started = process_time()
            while process_time() - started < seconds / ROUNDS:
                rolls[number] += play()
            spent[number] += process_time() - started
    return [count / time for count, time in zip(rolls, spent, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=5, help="CPU time for each engine; default: %(default)s")
    seconds = parser.parse_args().seconds
    random.seed(1)
    with TemporaryDirectory() as folder:
        subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", "--target", folder, PEER], check=True)
        sys.path.append(folder)
        ours, theirs = speeds([our_game, peer_game], seconds)
    print(f"Veranda: {ours:,.0f} rolls per CPU-second")
    print(f"{PEER}: {theirs:,.0f}")
    print(f"{ours / theirs:.1f} times as fast; the target is {TARGET}")
    sys.exit(ours < TARGET * theirs)


if __name__ == "__main__":
    main()
