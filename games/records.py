"""Writing a table's game as a record."""

from typing import Any

from games.play import Sitting, store
from games.rules.record import FORMAT


def record_of(sitting: Sitting) -> dict[str, Any]:
    table = sitting.table
    seats = [sitting.seat_at(index) for index in range(table.seat_count)]
    record = {
        "format": FORMAT,
        "game": table.game,
        "seats": table.seat_count,
        "rules": table.rules,
        "first": table.first,
        "players": [seat.name if seat else "" for seat in seats],
        "colours": [seat.colour if seat else "" for seat in seats],
        "actions": [action.as_record() for action in store.history(table)],
    }
    if not table.is_live and table.state is not None:
        record["proof"] = {"commitment": table.commitment, "secret": table.secret, "salt": table.salt}
    return record
