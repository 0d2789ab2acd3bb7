"""Database work for long-lived threads, which no request cycle cleans up after."""

import asyncio
import contextlib
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import InterfaceError, OperationalError, connection

T = TypeVar("T")

# Channels would share one thread among all sockets, and one slow query would stall every table.
# More than a few only quarrel over the interpreter.
TABLES = ThreadPoolExecutor(3, thread_name_prefix="tables")
# A crowd at the door never holds up the games inside.
DOOR = ThreadPoolExecutor(2, thread_name_prefix="door")
# The heartbeat never queues behind players, or a busy server would pass for a dead one.
HEARTBEAT = ThreadPoolExecutor(1, thread_name_prefix="heartbeat")

_breaks = 0
_thread = threading.local()


def guarded(work: Callable[..., T], *args: Any) -> T:
    """Keeps the thread's connection between calls. When one breaks, the whole process takes new ones."""
    global _breaks
    if getattr(_thread, "breaks", _breaks) != _breaks:
        _hang_up()
    _thread.breaks = _breaks
    try:
        return work(*args)
    except (OperationalError, InterfaceError):
        was_connected = connection.connection is not None
        _hang_up()
        if was_connected:
            _breaks += 1
            if pool := getattr(connection, "pool", None):
                pool.drain()  # left to find its dead connections one by one, it waits longer after each
        raise


def _hang_up() -> None:
    with contextlib.suppress(OperationalError, InterfaceError):
        connection.close()


async def in_thread(work: Callable[..., T], *args: Any, threads: ThreadPoolExecutor = TABLES) -> T:
    return await asyncio.get_running_loop().run_in_executor(threads, guarded, work, *args)
