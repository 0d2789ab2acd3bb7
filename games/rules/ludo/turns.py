"""A Ludo turn: held rolls, sixes, the extra roll and the cup."""

from dataclasses import asdict
from typing import Any

from ..engine import Engine
from ..errors import IllegalAction, quote
from ..state import Pieces, State, Throw, make_state
from .board import BASE, Board
from .moves import Mover
from .options import LudoOptions

# Four pieces cross the hexagon in 56 sixes, so a seat that can play this many is bouncing, and can for ever.
ENDLESS_SIXES = 64


class Ludo(Engine):
    off_board = BASE

    def __init__(self, options: LudoOptions, seats: int) -> None:
        self.options = options
        self.board = Board(seats, options.safe)
        self.home = self.board.home
        self.piece_count = options.pieces
        self.dice = options.dice
        self.has_cup = options.dice_cup != "off"
        super().__init__(seats, roll_off=options.roll_off, places=options.places, partners=options.partners)
        self.mover = Mover(options, self.board, self.side_of)
        self._six = (6,) * options.dice
        self._holds_sixes = options.sixes == "roll_first"

    def rules(self) -> dict[str, Any]:
        return asdict(self.options)

    def starting_pieces(self) -> Pieces:
        out = self.options.start_out
        return ((0,) * out + (BASE,) * (self.piece_count - out),) * self.seats

    def playable_dice(self, rolls: tuple[int, ...]) -> tuple[int, ...]:
        """The held rolls that may be played next: the first, or with two dice either."""
        return rolls[:1] if self.dice == 1 else tuple(sorted(set(rolls)))

    def after_throw(self, state: State, throw: Throw) -> State:
        if not throw:
            if self.options.dice_cup == "reroll":
                return state._replace(note="off_board_again")
            return self.pass_turn(state, state.pieces, "off_board_lost")
        rolls = state.rolls + throw
        if throw != self._six:
            return self._play_held(state, state.pieces, rolls, 0, False)
        sixes = state.sixes + 1
        if sixes == 3 and self.options.three_sixes != "play_on":
            return self._after_third_six(state)
        if not self._holds_sixes:
            return self._play_held(state, state.pieces, rolls, sixes, True)
        if self._can_play_sixes(state.pieces, state.turn, len(rolls)):
            return self._throw_again(state, state.pieces, rolls, sixes, "six_held")
        return self._play_held(state, state.pieces, rolls, sixes, False)

    def move(self, state: State, piece: int, die: int) -> State:
        if state.phase != "move":
            return super().move(state, piece, die)
        if (piece, die) not in state.moves:
            raise IllegalAction(self._why_illegal(state, piece, die))
        return self.after_move(state, piece, die)

    def after_move(self, state: State, piece: int, die: int) -> State:
        """`move` without its checks, for a move in `state.moves`."""
        options, seat, rolls, pieces = self.options, state.turn, state.rolls, state.pieces
        to = self.mover.end(pieces[seat][piece], die)
        pieces, captured = self.mover.play(pieces, seat, piece, to)
        if options.three_sixes == "send_back":
            state = state._replace(last_moved=(*state.last_moved[:seat], piece, *state.last_moved[seat + 1 :]))
        came_home = to == self.home
        if came_home and pieces[seat] == self.all_home:
            return self.finish_seat(state, pieces)
        extra = state.extra or (captured and options.capture_roll) or (came_home and options.home_roll)
        rolls = rolls[1:] if rolls[0] == die else rolls[:1]
        if rolls:
            return self._play_held(state, pieces, rolls, state.sixes, extra)
        if extra:
            return self._throw_again(state, pieces, (), state.sixes, "extra_roll")
        return self.pass_turn(state, pieces)

    def _throw_again(self, state: State, pieces: Pieces, rolls: tuple[int, ...], sixes: int, note: str) -> State:
        return make_state(
            ("roll", state.turn, rolls, (), pieces, state.places, sixes, False, state.last_moved, (), note)
        )

    def _play_held(self, state: State, pieces: Pieces, rolls: tuple[int, ...], sixes: int, extra: bool) -> State:
        seat = state.turn
        moves = self.mover.legal(pieces, seat, rolls if len(rolls) == 1 else self.playable_dice(rolls))
        if not moves:
            return self.pass_turn(state, pieces, "no_move")
        return make_state(("move", seat, rolls, moves, pieces, state.places, sixes, extra, state.last_moved, (), ""))

    def _can_play_sixes(self, pieces: Pieces, seat: int, count: int) -> bool:
        mover = self.mover
        if count == 1:
            return bool(mover.legal(pieces, seat, (6,)))
        dead_ends: set[tuple[tuple[int, ...], int]] = set()

        # Remembering dead ends keeps a record with dozens of held sixes from costing 4 ** count.
        def search(pieces: Pieces, count: int) -> bool:
            moves = mover.legal(pieces, seat, (6,))
            if count == 1 or not moves:
                return bool(moves)
            key = (tuple(sorted(pieces[seat])), count)
            if key in dead_ends:
                return False
            for piece, _ in moves:
                if search(mover.play(pieces, seat, piece, mover.end(pieces[seat][piece], 6))[0], count - 1):
                    return True
            dead_ends.add(key)
            return False

        return search(pieces, min(count, ENDLESS_SIXES))

    def _after_third_six(self, state: State) -> State:
        seat, pieces = state.turn, state.pieces
        if self.options.three_sixes == "send_back":
            piece = state.last_moved[seat]
            if piece >= 0 and pieces[seat][piece] != self.home:
                mine = (*pieces[seat][:piece], BASE, *pieces[seat][piece + 1 :])
                pieces = (*pieces[:seat], mine, *pieces[seat + 1 :])
        return self.pass_turn(state, pieces, "three_sixes")

    def _why_illegal(self, state: State, piece: int, die: int) -> str:
        if not 0 <= piece < self.piece_count:
            return f"there is no piece {quote(piece)}"
        playable = self.playable_dice(state.rolls)
        if die not in playable:
            return f"the roll to play is {' or '.join(map(str, playable))}, not {quote(die)}"
        if state.pieces[state.turn][piece] == self.home:
            return f"piece {piece} is already home"
        cause = {
            "entry": "that roll does not bring a piece out (entry)",
            "finish": "home takes an exact roll (finish)",
            "blocks": "a block is in the way (blocks)",
            None: "another move captures (must_capture)",
        }[self.mover.obstacle(state.pieces, state.turn, piece, die)]
        return f"piece {piece} cannot move {die}: {cause}"
