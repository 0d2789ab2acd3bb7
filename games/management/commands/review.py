from typing import Any

from games.bots.review import review
from games.management.records import RecordCommand
from games.rules.record import Record


class Command(RecordCommand):
    help = "Prints each record's review: everyone's luck and skill, and the chances after every action."

    def answer(self, record: Record, options: dict[str, Any]) -> object:
        return review(record)
