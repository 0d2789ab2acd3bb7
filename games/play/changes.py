"""The way of every change: load, alter, commit, and only then announce."""

from collections.abc import Callable

from django.db import IntegrityError, connection, transaction
from django.utils.translation import gettext as _

from accounts.refusals import Refusal
from games import codes, metrics
from games.models import Table
from games.rules import RulesError
from games.time import now_ms

from . import announce, schedule, store
from .sitting import Sitting

MAX_TRIES = 40  # each lost race is somebody else's progress

Step = Callable[[Sitting], object]


def look(code: str, now: int | None = None) -> Sitting:
    """The table as it is now, to read."""
    return store.load(code, now or now_ms())


def change(code: str, step: Step, now: int | None = None) -> None:
    """Applies a step. It may run more than once, so it must alter nothing but the sitting."""
    guess = store.recall(code, now or now_ms())
    if guess:
        try:
            if _apply(guess, step):
                return
        except (Refusal, RulesError):
            pass  # only the database's own copy may refuse
    for _try in range(MAX_TRIES):
        sitting = store.load(code, now or now_ms())
        if _apply(sitting, step) is not False:
            return
    raise Refusal("unavailable", _("The table is busy. Try again."), 503)


def change_loaded(sitting: Sitting, step: Step, now: int | None = None) -> bool:
    """Applies a step to a sitting that has just been read. False if another change has come since."""
    sitting.now = now or now_ms()
    return _apply(sitting, step) is not False


def open_table(table: Table, step: Step, now: int | None = None) -> None:
    """Saves a new table together with whatever the step does to it, such as seating its host."""
    table.active_at = now or now_ms()
    with transaction.atomic():
        for tries_left in reversed(range(5)):
            try:
                with transaction.atomic():
                    table.save()
                break
            except IntegrityError:
                if not tries_left:
                    raise
                table.join_code = codes.new_join_code()
        sitting = Sitting(table, [], table.active_at)
        sitting.touched = True
        _apply(sitting, step)


def _apply(sitting: Sitting, step: Step) -> bool | None:
    """True once committed, False if another change came first, None if there was nothing to change."""
    was_due = sitting.table.due_at
    step(sitting)
    schedule.plan(sitting)
    columns, seat_changes = sitting.table_changes(), sitting.seat_changes()
    if not (columns or seat_changes != {} or sitting.touched):
        return None
    if not store.commit(sitting, columns, seat_changes):
        return False
    tell = announce.prepare(sitting, columns, seat_changes)
    actors = [action.by for action in sitting.added]
    sitting.mark_saved()

    def committed() -> None:
        store.remember(sitting)
        tell()
        for actor in actors:
            metrics.count(f"actions.{actor}")
            if actor != "player" and was_due:
                metrics.note_lateness(now_ms() - was_due)

    if connection.in_atomic_block:
        transaction.on_commit(committed)
    else:
        committed()
    return True
