"""One channel for the whole process, fanned out to its sockets, so a broadcast is decoded once."""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from channels.layers import get_channel_layer

from accounts import messaging

logger = logging.getLogger(__name__)

LAYER_TIMEOUT_SECONDS = 2.5

Listener = Callable[[dict[str, Any]], Awaitable[None]]
T = TypeVar("T")


async def _in_time(step: Awaitable[T]) -> T:
    """A limit for each step: there may be thousands, and channels-redis can swallow the cancellation of one."""
    async with asyncio.timeout(LAYER_TIMEOUT_SECONDS):
        return await step


class Hub:
    def __init__(self) -> None:
        self._layer = get_channel_layer()
        self._listeners: dict[str, set[Listener]] = {}
        self._probe_topic = f"probe.{secrets.token_hex(8)}"
        self._channel: str | None = None  # None while the layer is in doubt
        self._receiver: asyncio.Task[None] | None = None
        self._echo = asyncio.Event()
        self._changing = asyncio.Lock()

    async def subscribe(self, topic: str, listener: Listener) -> None:
        listeners = self._listeners.setdefault(topic, set())
        listeners.add(listener)
        if len(listeners) == 1:
            await self._match_group(topic)

    async def unsubscribe(self, topic: str, listener: Listener) -> None:
        listeners = self._listeners.get(topic, set())
        listeners.discard(listener)
        if not listeners and self._listeners.pop(topic, None) is not None:
            await self._match_group(topic)

    async def deliver(self, message: dict[str, Any]) -> None:
        for listener in tuple(self._listeners.get(message["topic"], ())):
            try:
                await listener(message)
            except Exception:
                logger.exception("A socket failed to take a broadcast")

    async def probe(self) -> bool:
        """Whether a message comes back through the layer. After a failure every group is joined again."""
        try:
            if self._channel is None:
                await self._connect()
            self._echo.clear()
            await _in_time(self._layer.group_send(self._probe_topic, {"type": "relay", "topic": self._probe_topic}))
            await _in_time(self._echo.wait())
        except Exception as error:
            logger.warning("The channel layer is not working: %r", error)
            self._channel = None
            return False
        return True

    async def close(self) -> None:
        if self._receiver:
            self._receiver.cancel()
            await asyncio.wait([self._receiver], timeout=LAYER_TIMEOUT_SECONDS)
            self._receiver = None
            with contextlib.suppress(Exception):
                await _in_time(self._layer.flush())

    async def _connect(self) -> None:
        async with self._changing:
            await self.close()
            channel = await _in_time(self._layer.new_channel())
            self._receiver = asyncio.create_task(self._receive(channel))
            for topic in (self._probe_topic, *self._listeners):
                await _in_time(self._layer.group_add(topic, channel))
            self._channel = channel

    async def _match_group(self, topic: str) -> None:
        async with self._changing:
            if self._channel is None:
                return
            change = self._layer.group_add if topic in self._listeners else self._layer.group_discard
            try:
                await _in_time(change(topic, self._channel))
            except Exception:
                self._channel = None

    async def _receive(self, channel: str) -> None:
        while True:
            message = await self._layer.receive(channel)
            if message["topic"] == self._probe_topic:
                self._echo.set()
            elif not messaging.was_delivered_here(message):
                await self.deliver(message)
