from typing import Any

from django.core.management.base import CommandParser

from games.bots import DEFAULT_LEVEL, LEVELS, choose_move
from games.management.records import RecordCommand
from games.rules import BadRecord
from games.rules.record import Record


class Command(RecordCommand):
    help = "Prints the move that a computer player picks at the end of each record."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--level", choices=LEVELS, default=DEFAULT_LEVEL, help="default: %(default)s")

    def answer(self, record: Record, options: dict[str, Any]) -> object:
        state = record.last_state()
        if state.phase != "move":
            cause = "the game is over" if state.phase == "over" else f"seat {state.turn} must throw"
            raise BadRecord(f"there is no move to choose: {cause}")
        piece, die = choose_move(options["level"], record.engine, state)
        return {"piece": piece, "die": die}
