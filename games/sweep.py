"""The one clock: acts on every table that is due. Celery beat fires it, or the ticker of `serve`."""

import logging
from functools import partial

from django.db import InterfaceError, OperationalError

from accounts.refusals import Refusal
from games import metrics, outages, play
from games.models import Heartbeat, Presence, Table
from games.play import clocks, presence, store
from games.time import SECOND, now_ms

logger = logging.getLogger(__name__)

INTERVAL_SECONDS = 0.3
BATCH = 500
PUT_OFF = 30 * SECOND


def sweep(now: int | None = None) -> None:
    """Tests give `now`; otherwise each table is stamped with the moment that its turn comes."""
    survey = outages.Survey(now or now_ms())
    survey.note_sweep()
    for server in survey.dead:
        _bury(server, survey)
    for sitting in store.load_due(survey.now, BATCH):
        code, due_at = sitting.table.code, sitting.table.due_at
        if not _try_change(code, partial(clocks.tend, survey=survey), now, sitting):
            Table.objects.filter(code=code, due_at=due_at).update(due_at=survey.now + PUT_OFF)


def _bury(server: Heartbeat, survey: outages.Survey) -> None:
    """A killed process says no goodbyes, so they are said for it."""
    logger.warning("Socket server %s has been silent for %d ms", server.name, survey.now - server.beat_at)
    if not survey.alive:
        outages.record(server.beat_at, survey.now)
    for code, user_id in Presence.objects.filter(server=server).values_list("table_code", "user_id"):
        step = partial(presence.cut_off, user_id=user_id, server=server.name, last_beat=server.beat_at)
        _try_change(code, step, survey.now)
    # Even if it has just beaten again: finding its row gone is what makes it announce its players anew.
    server.delete()


def _try_change(code: str, step: play.changes.Step, now: int | None, loaded: play.Sitting | None = None) -> bool:
    try:
        if loaded is None or not play.changes.change_loaded(loaded, step, now):
            play.change(code, step, now)
    except (OperationalError, InterfaceError):
        raise  # the database's fault, not this table's
    except Refusal as refusal:
        logger.warning("Table %s was passed over: %s", code, refusal.message)
    except Exception:
        logger.exception("Table %s failed, and is put off", code)
        metrics.count("failed")
        return False
    return True
