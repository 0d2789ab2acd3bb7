"""The `medium` level. It is the yardstick for the others, so its rule never changes."""

from games.rules import Ludo, Move, Pieces, State
from games.rules.ludo import BASE


def choose(engine: Ludo, state: State) -> Move:
    return max(state.moves, key=lambda move: score(engine, state, move))


def threats(engine: Ludo, pieces: Pieces, seat: int, at: int) -> int:
    """How many opposing pieces on the track could land on this position with one die, blocks aside."""
    if at == BASE:
        return 0
    return sum(
        behind >= 0 and 1 <= there - behind <= 6
        for other, there in engine.mover.exposed[seat][at]
        for behind in pieces[other]
    )


def score(engine: Ludo, state: State, move: Move) -> int:
    board, mover, seat, pieces = engine.board, engine.mover, state.turn, state.pieces
    piece, die = move
    at = pieces[seat][piece]
    to = mover.end(at, die)
    points = 0
    if victims := mover.victims(pieces, seat, to):
        points += 60 + max(pieces[owner][victim] for owner, victim in victims)
    if at == BASE:
        points += 50
    if board.on_track(at) and not board.on_track(to):
        points += 35
    if to == board.home:
        points += 30
    if at > board.last_track:
        points -= 20
    points += 10 * ((to in board.safe) - (at in board.safe))
    points += threats(engine, pieces, seat, at) * (at + 10)
    # What the move captures stood on `to` itself, so was no threat to it: the earlier positions serve.
    points -= threats(engine, pieces, seat, to) * (to + 10)
    return 10 * points + to
