"""Database work for long-lived threads, which no request cycle cleans up after."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import InterfaceError, OperationalError, connections

T = TypeVar("T")

# Channels would share one thread among all sockets, and one slow query would stall every table.
_workers = ThreadPoolExecutor(4, thread_name_prefix="tables")
# The heartbeat never queues behind players, or a busy server would pass for a dead one.
_pulse = ThreadPoolExecutor(1, thread_name_prefix="heartbeat")


def guarded(work: Callable[..., T], *args: Any) -> T:
    """Keeps the thread's connection between calls, and drops it when it breaks."""
    try:
        return work(*args)
    except (OperationalError, InterfaceError):
        connections.close_all()
        raise


async def in_thread(work: Callable[..., T], *args: Any, urgent: bool = False) -> T:
    return await asyncio.get_running_loop().run_in_executor(_pulse if urgent else _workers, guarded, work, *args)
