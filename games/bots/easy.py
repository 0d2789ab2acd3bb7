"""The `easy` level: at random, but it captures when it can."""

from random import Random

from games.rules import Ludo, Move, State


def choose(engine: Ludo, state: State, random: Random) -> Move:
    mover, seat, pieces = engine.mover, state.turn, state.pieces
    captures = [
        (piece, die) for piece, die in state.moves if mover.victims(pieces, seat, mover.end(pieces[seat][piece], die))
    ]
    return random.choice(captures or state.moves)
