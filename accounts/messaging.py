"""Sending on the channel layer from any thread of any process, in order and at most once."""

import asyncio
import logging
import os
import secrets
import threading
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction
from redis.asyncio import Redis

logger = logging.getLogger(__name__)

SEND_TIMEOUT_SECONDS = 2
MAX_WAITING = 10_000
GATHER_SECONDS = 0.05  # between trips to Redis, so that a busy server sends several messages on each

T = TypeVar("T")
Deliver = Callable[[dict[str, Any]], None]


class _Outbox:
    """Sends from one event loop: the in-memory layer wakes only on its own, and Redis connections stay open."""

    def __init__(self, loop: asyncio.AbstractEventLoop, deliver_here: Deliver | None = None) -> None:
        self.loop = loop
        self.name = secrets.token_hex(8)
        self._deliver_here = deliver_here
        self.pid = os.getpid()
        self._waiting: list[dict[str, Any]] = []
        self._sender: asyncio.Task[None] | None = None
        self._redis = Redis.from_url(settings.REDIS_URL, socket_timeout=None) if settings.REDIS_URL else None

    def add(self, message: dict[str, Any]) -> None:
        if self._redis and self._deliver_here:
            message["delivered_at"] = self.name
            self._deliver_here(message)
        if len(self._waiting) < MAX_WAITING:
            self._waiting.append(message)
        if self._sender is None or self._sender.done():
            self._sender = self.loop.create_task(self._send_waiting())

    async def emptied(self) -> None:
        if self._sender:
            await self._sender

    async def _send_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            try:
                async with asyncio.timeout(SEND_TIMEOUT_SECONDS):
                    await self._send(batch)
            except Exception as error:
                logger.warning("Broadcasts were dropped, and sockets will catch up from the database: %r", error)

    async def _send(self, batch: list[dict[str, Any]]) -> None:
        layer = get_channel_layer()
        if self._redis is None:
            for message in batch:
                await layer.group_send(message["topic"], message)
            return
        # `group_send` waits for each answer before the next send, so on a busy loop it falls ever further behind.
        pipeline = self._redis.pipeline(transaction=False)
        for message in batch:
            pipeline.publish(layer._get_group_channel_name(message["topic"]), layer.serialize(message))
        await pipeline.execute()
        await asyncio.sleep(GATHER_SECONDS)


_outbox: _Outbox | None = None
_lock = threading.Lock()


def use_running_loop(deliver_here: Deliver) -> None:
    """A socket server calls this, and its own sockets need not wait for Redis. Any other process gets a thread."""
    global _outbox
    with _lock:
        _outbox = _Outbox(asyncio.get_running_loop(), deliver_here)


def _current_outbox() -> _Outbox:
    global _outbox
    with _lock:
        if _outbox is None or _outbox.pid != os.getpid() or _outbox.loop.is_closed():
            _outbox = _Outbox(asyncio.new_event_loop())
            threading.Thread(target=_outbox.loop.run_forever, name="outbox", daemon=True).start()
        return _outbox


def _send_before_exit() -> None:
    """A command would lose its last broadcasts, and could abort if Python ended the thread in a library's own code."""
    if _outbox and _outbox.pid == os.getpid() and _outbox.loop.is_running():
        with suppress(TimeoutError):
            asyncio.run_coroutine_threadsafe(_outbox.emptied(), _outbox.loop).result(3 * SEND_TIMEOUT_SECONDS)


# `atexit` comes too late: by then asyncio may start no thread to look up Redis's name.
threading._register_atexit(_send_before_exit)  # type: ignore[attr-defined]


def send(topic: str, **fields: Any) -> None:
    outbox = _current_outbox()
    outbox.loop.call_soon_threadsafe(outbox.add, {"type": "relay", "topic": topic, **fields})


def was_delivered_here(message: dict[str, Any]) -> bool:
    return _outbox is not None and message.get("delivered_at") == _outbox.name


def run(coroutine: Coroutine[Any, Any, T]) -> T:
    """Runs a coroutine on the loop that sends, from another thread, and waits for it."""
    return asyncio.run_coroutine_threadsafe(coroutine, _current_outbox().loop).result()


def user_topic(user_id: int) -> str:
    return f"user.{user_id}"


def end_sockets(user_id: int, credential: str = "") -> None:
    """Once this transaction commits, closes the sockets opened with a credential, or all of the user's."""
    transaction.on_commit(lambda: send(user_topic(user_id), signed_out=credential))
