"""Lets sockets in a few at a time. A crowd served all at once is served so slowly that everyone gives up."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import cycle

from games.time import now_ms

AT_ONCE = 6
CROWD = 16  # waiting
# Mostly the newest, as the oldest may be about to give up. But not always, or newcomers could keep them out for ever.
TURNS = ("newest", "newest", "newest", "oldest")

LetIn = Callable[[], None]


class Door:
    def __init__(self) -> None:
        self._waiting: dict[LetIn, None] = {}
        self._turns = cycle(TURNS)
        self._entering = 0
        self._crowded_at = 0
        self._next: asyncio.Handle | None = None

    def crowded_at(self) -> int:
        """When a crowd was last seen waiting, as of now."""
        if len(self._waiting) >= CROWD:
            self._crowded_at = now_ms()
        return self._crowded_at

    def knock(self, let_in: LetIn) -> None:
        self._waiting[let_in] = None
        self._look_soon()

    def give_up(self, let_in: LetIn) -> None:
        self._waiting.pop(let_in, None)

    @contextmanager
    def entering(self) -> Iterator[None]:
        """Holds a place from the end of a handshake, so that one which never ends keeps nobody out."""
        self._entering += 1
        try:
            yield
        finally:
            self._entering -= 1
            self._look_soon()

    def _look_soon(self) -> None:
        if self._waiting and not self._next:
            self._next = asyncio.get_running_loop().call_soon(self._let_one_in)

    def _let_one_in(self) -> None:
        self._next = None
        if self._waiting and self._entering < AT_ONCE:
            let_in = next(reversed(self._waiting) if next(self._turns) == "newest" else iter(self._waiting))
            del self._waiting[let_in]
            try:
                let_in()
            finally:
                self._look_soon()
