from typing import Any

from django.core.management.base import CommandParser

from games.management.records import RecordCommand
from games.rules.record import Record


class Command(RecordCommand):
    help = "Replays each record and prints its last state."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--trace", action="store_true", help="print the state after every action")

    def answer(self, record: Record, options: dict[str, Any]) -> object:
        if options["trace"]:
            return [state.public() for state in record.states()]
        return record.last_state().public()
