"""A crowd of new sockets is let in a few at a time."""

import asyncio
from functools import partial

from games.live import door as doors
from games.live.door import AT_ONCE, CROWD, Door


class Crowd:
    def __init__(self, size):
        self.door, self.entered, self.visits, self.finish = Door(), [], [], asyncio.Semaphore(0)
        self.knocks = [self.knock(number) for number in range(size)]

    def knock(self, number):
        let_in = partial(self._let_in, number)
        self.door.knock(let_in)
        return let_in

    async def after_finishing(self, count):
        for _ in range(count):
            self.finish.release()
        for _ in range(500):
            await asyncio.sleep(0)
        return self.entered

    def _let_in(self, number):
        self.visits.append(asyncio.create_task(self._enter(number)))

    async def _enter(self, number):
        with self.door.entering():
            self.entered.append(number)
            await self.finish.acquire()


def test_a_crowd_gets_in_by_turns_mostly_the_newest_first_and_nobody_who_has_given_up():
    async def scene():
        crowd = Crowd(30)
        crowd.door.give_up(crowd.knocks[0])
        assert len(await crowd.after_finishing(0)) == AT_ONCE
        assert len(await crowd.after_finishing(2)) == AT_ONCE + 2
        entered = await crowd.after_finishing(30)
        assert entered[:8] == [29, 28, 27, 1, 26, 25, 24, 2]
        assert sorted(entered) == list(range(1, 30))

    asyncio.run(scene())


def test_a_steady_stream_of_newcomers_keeps_nobody_waiting_for_ever():
    async def scene():
        crowd = Crowd(20)
        for newcomer in range(20, 100):
            crowd.knock(newcomer)
            await crowd.after_finishing(1)
        assert set(crowd.entered) >= set(range(20))
        await crowd.after_finishing(20)

    asyncio.run(scene())


def test_the_door_remembers_when_a_crowd_last_waited(monkeypatch):
    async def scene():
        crowd = Crowd(AT_ONCE + CROWD)
        for now, finishing in ((1000, 0), (2000, 1)):
            monkeypatch.setattr(doors, "now_ms", lambda now=now: now)
            await crowd.after_finishing(finishing)
            assert crowd.door.crowded_at() == 1000
        await crowd.after_finishing(AT_ONCE + CROWD)

    asyncio.run(scene())
