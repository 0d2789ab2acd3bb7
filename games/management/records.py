"""The frame of the commands that answer each record in a file with one line."""

import io
import json
import sys
from typing import Any, cast

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.rules import BadRecord, RulesError
from games.rules.reading import load_json, split_records
from games.rules.record import Record, parse_record


class RecordCommand(BaseCommand):
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="one record, or one a line; - for standard input")

    def answer(self, record: Record, options: dict[str, Any]) -> object:
        """What to print for a record. A `RulesError` becomes its error line."""
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        name, answered, refused = options["file"], 0, 0
        try:
            stream = cast(io.BufferedReader, sys.stdin.buffer) if name == "-" else open(name, "rb")  # noqa: SIM115
        except OSError as error:
            raise CommandError(f"cannot read {name}: {error.strerror}") from None
        with stream:
            for text in split_records(stream):
                try:
                    if isinstance(text, BadRecord):
                        raise text
                    line = self.answer(parse_record(load_json(text)), options)
                except RulesError as error:
                    line = {"error": str(error)}
                    refused += 1
                answered += 1
                self.stdout.write(json.dumps(line))
                self.stdout.flush()
        if not answered and name != "-":
            raise CommandError(f"{name} holds no record")
        if refused:
            sys.exit(1)
