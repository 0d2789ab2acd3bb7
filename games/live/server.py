"""What a process does for all its sockets: the heartbeat, presence, pings, and making good lost messages."""

import asyncio
import contextvars
import logging
import secrets
from collections.abc import Awaitable, Callable, Coroutine
from typing import TYPE_CHECKING, Any, ClassVar

from accounts import messaging
from games import outages, play, protocol
from games.models import Table
from games.time import now_ms

from .database import in_thread
from .hub import Hub
from .leases import set_lease

if TYPE_CHECKING:
    from .consumers import TableConsumer
    from .sockets import Socket

logger = logging.getLogger(__name__)

MEND_SECONDS = 2.0
PULSE_SECONDS = 1.0
QUERY_BATCH = 500

Lease = tuple[str, int]  # table code, user


class SocketServer:
    _current: ClassVar["SocketServer | None"] = None

    def __init__(self) -> None:
        self.name = secrets.token_hex(8)
        self.loop = asyncio.get_running_loop()
        self.hub = Hub()
        self.sockets: set[Socket] = set()
        self.tables: dict[str, set[TableConsumer]] = {}
        self.started = asyncio.Event()
        self._layer_works = False
        self._last_beat: int | None = None
        self._missed_beat = False
        self._unsettled: set[Lease] = set()  # leases that the database may have wrong
        self._settling: set[Lease] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        messaging.use_running_loop()
        self.spawn(self._repeat(self._beat, outages.BEAT_EVERY / 1000))
        self.spawn(self._repeat(self._mend, MEND_SECONDS))
        self.spawn(self._repeat(self._check_pulses, PULSE_SECONDS))

    @classmethod
    def current(cls) -> "SocketServer":
        if cls._current is None or cls._current.loop is not asyncio.get_running_loop():
            cls._current = cls()
        return cls._current

    @classmethod
    async def layer_works(cls) -> bool:
        server = cls.current()
        await server.started.wait()
        return server._layer_works

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.hub.close()
        SocketServer._current = None

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        # A fresh context, or the task would keep alive the request that happened to start it.
        task = self.loop.create_task(work, context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def settle(self, code: str, user_id: int) -> None:
        """Makes the database agree with whether this user has a socket here. What fails is tried again."""
        lease = (code, user_id)
        self._unsettled.add(lease)
        if lease in self._settling:
            return
        self._settling.add(lease)
        try:
            while lease in self._unsettled:
                self._unsettled.remove(lease)
                held = any(socket.caller.user_id == user_id for socket in self.tables.get(code, ()))
                await in_thread(set_lease, self.name, code, user_id, held)
        except Exception as error:
            logger.warning("Presence at table %s could not be saved: %r", code, error)
            self._unsettled.add(lease)
        finally:
            self._settling.remove(lease)

    async def _repeat(self, work: Callable[[], Awaitable[None]], seconds: float) -> None:
        while True:
            began = self.loop.time()
            try:
                await work()
            except Exception as error:
                logger.warning("%s failed: %r", work.__name__, error)
            await asyncio.sleep(max(seconds / 10, began + seconds - self.loop.time()))

    async def _beat(self) -> None:
        missed, self._missed_beat = self._missed_beat, True
        try:
            self._layer_works = await self.hub.probe()
            if not self._layer_works:
                return
            now, last = now_ms(), self._last_beat
            failed_since = last if last and (missed or now - last > outages.MISSED) else None
            if not await in_thread(outages.beat, self.name, now, failed_since, urgent=True):
                self._unsettled.update(
                    (code, socket.caller.user_id)
                    for code, sockets in self.tables.items()
                    for socket in sockets
                    if socket.caller.user_id is not None
                )
            self._last_beat, self._missed_beat = now, False
            for lease in self._unsettled - self._settling:
                self.spawn(self.settle(*lease))
        finally:
            self.started.set()

    async def _mend(self) -> None:
        """Delivery is at most once, so any socket that is behind the database gets a fresh table."""
        codes = list(self.tables)
        if not codes:
            return
        versions = await in_thread(_versions, codes)
        await asyncio.sleep(0.25)  # a broadcast that is merely on its way arrives
        for code, version in versions:
            if any(socket.is_behind(version) for socket in self.tables.get(code, ())):
                self.spawn(self._refresh(code, version))

    async def _refresh(self, code: str, version: int) -> None:
        try:
            shared = await in_thread(shared_table, code)
        except Exception as error:
            logger.warning("Table %s could not be sent afresh: %r", code, error)
            return
        for socket in tuple(self.tables.get(code, ())):
            if socket.is_behind(version):
                await socket.relay(shared)

    async def _check_pulses(self) -> None:
        for socket in tuple(self.sockets):
            await socket.check_pulse()


def shared_table(code: str) -> dict[str, Any]:
    return protocol.shared_table(play.look(code))


def _versions(codes: list[str]) -> list[tuple[str, int]]:
    batches = (codes[start : start + QUERY_BATCH] for start in range(0, len(codes), QUERY_BATCH))
    return [row for batch in batches for row in Table.objects.filter(code__in=batch).values_list("code", "version")]
