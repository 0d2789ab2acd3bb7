"""Sockets that close faster than the database can be told."""

import asyncio
import gc
import weakref

import pytest
from asgiref.testing import ApplicationCommunicator

from accounts.callers import Caller
from games import outages
from games.live import consumers, server
from games.live.leases import set_lease
from games.live.server import LATER_AT_ONCE, SocketServer


class SlowDatabase:
    """Takes leases at once, and gives none up until it is told to."""

    def __init__(self):
        self.held, self.giving_up, self.given_up = set(), 0, []
        self.goes_on = asyncio.Event()

    async def in_thread(self, work, *args, threads=None):
        if work is not set_lease:
            return True if work is outages.beat else []
        _, code, user_id, held, _ = args
        if held:
            self.held.add((code, user_id))
        else:
            self.giving_up += 1
            await self.goes_on.wait()
            self.held.discard((code, user_id))
            self.given_up.append((code, user_id))
        return None


class Visitor(consumers.TableConsumer):
    alive = weakref.WeakSet()

    async def connect(self):
        self.alive.add(self)
        self.caller = Caller(user_id=self.scope["user_id"])
        await self.opened()
        await self.accept()

    async def _send_fresh_table(self, threads=None):
        """The table itself plays no part here."""


async def come_and_go(user_id):
    scope = {"type": "websocket", "url_route": {"kwargs": {"code": f"table-{user_id}"}}, "user_id": user_id}
    socket = ApplicationCommunicator(Visitor.as_asgi(), scope)
    await socket.send_input({"type": "websocket.connect"})
    await socket.receive_output(30)
    await socket.send_input({"type": "websocket.disconnect", "code": 1000})
    await socket.wait(30)
    await quiet()


async def quiet():
    for _ in range(50):
        await asyncio.sleep(0)


@pytest.fixture
def run(monkeypatch):
    async def with_a_server(scene):
        database = SlowDatabase()
        monkeypatch.setattr(server, "in_thread", database.in_thread)
        try:
            await scene(database)
        finally:
            await SocketServer.current().stop()

    return lambda scene: asyncio.run(with_a_server(scene))


def test_a_closed_socket_is_let_go_while_its_departure_waits(run):
    async def scene(database):
        for user_id in range(10):
            await come_and_go(user_id)
        gc.collect()
        assert (len(Visitor.alive), database.giving_up, len(database.held)) == (0, LATER_AT_ONCE, 10)
        database.goes_on.set()
        await quiet()
        assert not database.held

    run(scene)


def test_a_player_who_keeps_coming_and_going_waits_in_the_queue_once(run):
    async def scene(database):
        for user_id in (*range(LATER_AT_ONCE), *[99] * 20):
            await come_and_go(user_id)
        database.goes_on.set()
        await quiet()
        assert (database.given_up.count(("table-99", 99)), database.held) == (1, set())

    run(scene)
