"""What a process does for all its sockets: the heartbeat, presence, pings, and making good lost messages."""

import asyncio
import contextvars
import logging
import secrets
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar
from weakref import WeakValueDictionary

from accounts import callers, messaging
from games import metrics, outages, play, protocol
from games.attendance import Span
from games.models import Table
from games.time import now_ms

from .database import DOOR, HEARTBEAT, in_thread
from .door import Door
from .hub import Hub
from .leases import set_lease

if TYPE_CHECKING:
    from .consumers import TableConsumer
    from .sockets import Socket

logger = logging.getLogger(__name__)

MEND_SECONDS = 2.0
ON_ITS_WAY_SECONDS = 1.5  # any shorter, and a server that is merely busy gives itself more work
PULSE_SECONDS = 0.2  # often, so that pings go out in small lots
SIGN_IN_SECONDS = 10.0
METRICS_SECONDS = 2.0
QUERY_BATCH = 500
LATER_AT_ONCE = 2

T = TypeVar("T")
Lease = tuple[str, int]  # table code, user


class SocketServer:
    _current: ClassVar["SocketServer | None"] = None

    def __init__(self) -> None:
        self.name = secrets.token_hex(8)
        self.loop = asyncio.get_running_loop()
        self.hub = Hub()
        self.door = Door()
        self.sockets: set[Socket] = set()
        self.tables: dict[str, set[TableConsumer]] = {}
        self.open_by: Counter[str] = Counter()  # sockets of each user or address
        self.started = asyncio.Event()
        self._shutting_down = False
        self._layer_works = False
        self._last_beat: int | None = None
        self._missed_beat = False
        self._unsettled: set[Lease] = set()  # leases that the database may have wrong
        self._settling: set[Lease] = set()
        # Until a returning player speaks: in a crowd, their page may have given up just as we seated them.
        self.excuses: dict[Lease, Span] = {}
        self._table_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._later: dict[Lease, None] = {}  # in order, and each once however often its player comes and goes
        self._draining = 0
        self._tasks: set[asyncio.Task[None]] = set()
        messaging.use_running_loop(lambda message: self.spawn(self.hub.deliver(message)))
        self.spawn(self._repeat(self._beat, outages.BEAT_EVERY / 1000))
        self.spawn(self._repeat(self._mend, MEND_SECONDS))
        self.spawn(self._repeat(self._check_pulses, PULSE_SECONDS))
        self.spawn(self._repeat(self._check_sign_ins, SIGN_IN_SECONDS))
        self.spawn(self._repeat(self._publish_metrics, METRICS_SECONDS))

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

    @classmethod
    def shut_down(cls) -> None:
        """Leaves the leases to lapse, as in a crash: these players are being cut off, and have not left."""
        if cls._current:
            cls._current._shutting_down = True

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
        if lease in self._settling or self._shutting_down:
            return
        self._settling.add(lease)
        try:
            while lease in self._unsettled:
                self._unsettled.remove(lease)
                # A table's players tend to come back together, and would undo each other's writes.
                async with self._table_locks.setdefault(code, asyncio.Lock()):
                    held = any(socket.caller.user_id == user_id for socket in self.tables.get(code, ()))
                    excuse = self.excuses.get(lease)
                    had = await in_thread(set_lease, self.name, code, user_id, held, excuse, threads=DOOR)
                    if not held:
                        self.excuses.pop(lease, None)
                    elif had:
                        self.excuses[lease] = had
        except Exception as error:
            logger.warning("Presence at table %s could not be saved: %r", code, error)
            self._unsettled.add(lease)
        finally:
            self._settling.remove(lease)

    def settle_later(self, code: str, user_id: int) -> None:
        """For when nobody waits on it. A thousand may leave at once, and must not keep out those who arrive."""
        self._later[code, user_id] = None
        if self._draining < LATER_AT_ONCE:
            self._draining += 1
            self.spawn(self._drain_later())

    async def _drain_later(self) -> None:
        try:
            while self._later:
                lease = next(iter(self._later))
                del self._later[lease]
                await self.settle(*lease)
        finally:
            self._draining -= 1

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
            crowded_at = self.door.crowded_at()
            if not await in_thread(outages.beat, self.name, now, failed_since, crowded_at, threads=HEARTBEAT):
                self._unsettled.update(
                    (code, socket.caller.user_id)
                    for code, sockets in self.tables.items()
                    for socket in sockets
                    if socket.caller.user_id is not None
                )
            self._last_beat, self._missed_beat = now, False
            for lease in self._unsettled - self._settling:
                self._unsettled.remove(lease)
                self.settle_later(*lease)
        finally:
            self.started.set()

    async def _mend(self) -> None:
        """Delivery is at most once, so any socket that is behind the database gets a fresh table."""
        codes = list(self.tables)
        if not codes:
            return
        versions = await in_thread(_versions, codes)
        await asyncio.sleep(ON_ITS_WAY_SECONDS)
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
        now = time.monotonic()
        for socket in [socket for socket in self.sockets if socket.pulse_due <= now]:
            await socket.check_pulse()

    async def _check_sign_ins(self) -> None:
        """A sign-out is broadcast, but a broadcast can be lost, and a session can simply run out."""
        sockets = [socket for socket in self.sockets if socket.caller.user_id is not None]
        for batch in _batches(sockets):
            ended = await in_thread(callers.signed_out, {socket.caller for socket in batch}, threads=DOOR)
            for socket in batch if ended else ():
                if socket.caller in ended:
                    await socket.sign_out()

    async def _publish_metrics(self) -> None:
        await in_thread(metrics.publish, self.name, len(self.sockets), threads=DOOR)


def shared_table(code: str) -> dict[str, Any]:
    return protocol.shared_table(play.look(code))


def _versions(codes: list[str]) -> list[tuple[str, int]]:
    versions = Table.objects.values_list("code", "version")
    return [row for batch in _batches(codes) for row in versions.filter(code__in=batch)]


def _batches(items: list[T]) -> list[list[T]]:
    return [items[start : start + QUERY_BATCH] for start in range(0, len(items), QUERY_BATCH)]
