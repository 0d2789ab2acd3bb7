"""The hub gets back on a channel layer that misbehaves as Redis's does."""

import asyncio
from contextlib import suppress

import pytest

from config.layers import LocalLayer
from games.live import hub as hubs

LIMIT = 1.0


@pytest.fixture
def hub_on(monkeypatch):
    def make(layer):
        monkeypatch.setattr(hubs, "get_channel_layer", lambda: layer)
        monkeypatch.setattr(hubs, "LAYER_TIMEOUT_SECONDS", LIMIT)
        return hubs.Hub()

    return make


def test_joining_every_group_again_may_take_longer_than_any_one_step_may(hub_on):
    class Slow(LocalLayer):
        async def group_add(self, group, channel):
            await asyncio.sleep(LIMIT / 100)
            await super().group_add(group, channel)

    async def rejoin():
        layer, heard = Slow(), asyncio.Queue()
        hub = hub_on(layer)
        for table in range(120):
            await hub.subscribe(f"table.{table}", heard.put)
        assert await hub.probe()
        await layer.group_send("table.119", {"type": "relay", "topic": "table.119"})
        assert (await heard.get())["topic"] == "table.119"

    asyncio.run(rejoin())


def test_a_probe_ends_even_if_the_layer_swallows_a_cancellation(hub_on):
    class Deaf(LocalLayer):
        async def flush(self):
            with suppress(asyncio.CancelledError):
                await asyncio.Event().wait()

        async def group_send(self, group, message):
            pass

    async def probe_twice():
        hub = hub_on(Deaf())
        async with asyncio.timeout(20 * LIMIT):
            assert [await hub.probe(), await hub.probe()] == [False, False]

    asyncio.run(probe_twice())
