"""Our changes to Celery: a worker that outlives the loss of Redis, and a beat that sleeps between ticks."""

import logging
from typing import Any

from celery import Celery, beat
from celery.worker.consumer import Consumer, Gossip, Mingle
from celery.worker.state import maybe_shutdown

logger = logging.getLogger(__name__)


class PatientConsumer(Consumer):
    def on_connection_error_after_connected(self, exc: Exception) -> None:
        try:
            super().on_connection_error_after_connected(exc)
        except Exception as error:
            # Kombu tries to hand unacknowledged ticks back on a connection that it has dismantled. Celery would exit.
            logger.warning("The lost connection could not be tidied away: %r", error)

    def ensure_connected(self, conn: Any) -> Any:
        """Tries every second. Celery would wait longer each time, up to 30 s, with every clock stopped."""
        conn.ensure_connection(_note_failure, interval_start=1, interval_step=0, callback=maybe_shutdown)
        return super().ensure_connected(conn)


class RestfulScheduler(beat.Scheduler):
    """The schedule is fixed, so it needs no file."""

    def adjust(self, n: float, drift: float = 0) -> float:
        """Celery wakes 10 ms before each tick, and spins until it is due."""
        return n


def _note_failure(error: Exception, _pause: float) -> None:
    logger.warning("Redis cannot be reached: %s", error)


def install(app: Celery) -> None:
    app.conf.beat_scheduler = f"{__name__}:RestfulScheduler"
    app.conf.worker_consumer = f"{__name__}:PatientConsumer"
    # Our workers have nothing to tell each other, and each of these is one more connection to get back.
    app.conf.worker_enable_remote_control = False
    Gossip.compatible_transports = Mingle.compatible_transports = set()
