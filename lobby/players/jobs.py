"""The work that recurs. Each job is safe to run twice at once, and to kill at any moment."""

import logging

from django.db import InterfaceError, OperationalError

from games.models import Table
from games.time import MINUTE, now_ms
from lobby.players import guests
from lobby.players.models import Setback
from lobby.players.tally import tally

logger = logging.getLogger(__name__)

TABLES_A_RUN = 200
GUESTS_A_RUN = 2000
PUT_OFF = 10 * MINUTE


def rate_finished_tables() -> None:
    now = now_ms()
    waiting = Table.objects.filter(ended_at__isnull=False, tallied=False).exclude(tally_setback__retry_at__gt=now)
    for table in waiting.order_by("ended_at")[:TABLES_A_RUN]:
        try:
            tally(table)
        except (OperationalError, InterfaceError):
            raise  # the database's fault, not this table's
        except Exception:
            logger.exception("Table %s could not be counted, and is put off", table.code)
            Setback.objects.update_or_create(table=table, defaults={"retry_at": now + PUT_OFF})


def clear_unused_guests() -> None:
    for guest in guests.unused()[:GUESTS_A_RUN]:
        try:
            guests.clear(guest)
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            logger.exception("Guest %s could not be cleared", guest.pk)
