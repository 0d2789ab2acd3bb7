"""Keeps a Celery worker listening. After a restart of Redis it can stay connected and yet take no more tasks."""

import logging
from typing import Any

from celery import Celery, bootsteps
from celery.worker import state
from celery.worker.consumer import Gossip, Mingle
from redis import ConnectionError as BrokerLost

logger = logging.getLogger(__name__)

SILENCE_SECONDS = 8  # beat ticks three times a second


class Watchdog(bootsteps.StartStopStep):
    requires = ("celery.worker.consumer.tasks:Tasks",)
    _timer: Any = None

    def start(self, consumer: Any) -> None:
        self._taken = state.all_total_count[0]
        self._timer = consumer.timer.call_repeatedly(SILENCE_SECONDS, self._check)

    def stop(self, consumer: Any) -> None:
        if self._timer:
            self._timer.cancel()

    def _check(self) -> None:
        before, self._taken = self._taken, state.all_total_count[0]
        if before == self._taken:
            logger.warning("No task has come for %d s. Is beat running?", SILENCE_SECONDS)
            raise BrokerLost  # which the worker's loop answers by connecting afresh


def install(app: Celery) -> None:
    app.steps["consumer"].add(Watchdog)
    # Our workers have nothing to tell each other, and each of these is one more connection to get back.
    app.conf.worker_enable_remote_control = False
    Gossip.compatible_transports = Mingle.compatible_transports = set()
