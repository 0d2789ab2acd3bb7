"""What every socket of ours does: know its caller, notice a dead peer, and keep within limits."""

import logging
import time
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import InterfaceError, OperationalError

from accounts import messaging
from accounts.callers import Caller, identify
from accounts.limits import Limit, client_address
from accounts.refusals import Refusal
from games import protocol

from .database import in_thread
from .hub import Listener
from .server import SocketServer

logger = logging.getLogger(__name__)

MAX_FRAME_BYTES = 64 * 1024
PING_AFTER_SECONDS = 5
DEAD_AFTER_SECONDS = 20
IDLE_BURST = 40  # refused and idle messages; accepted throws and moves are free
IDLE_PER_SECOND = 5
FLOOD = 400  # so far past the limit, the socket is closed

CONNECTIONS_BY_USER = Limit("sockets-user", 300, 60)
CONNECTIONS_BY_ADDRESS = Limit("sockets-address", 600, 60)

SIGNED_OUT, NOT_FOUND, SILENT, FLOODING, TRY_AGAIN = 4401, 4404, 4408, 4429, 4503
PING = protocol.encode({"type": "ping"})


class Socket(AsyncWebsocketConsumer):
    channel_layer_alias = "none"  # the process's hub listens for all its sockets
    caller = Caller()
    version = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.server = SocketServer.current()
        self.closing = False
        self._subscriptions: list[tuple[str, Listener]] = []
        self._heard = self._pinged = self._refilled = time.monotonic()
        self._allowance = float(IDLE_BURST)
        self._flooded = 0
        try:
            await super().__call__(scope, receive, send)
        finally:
            self.closing = True
            self.server.sockets.discard(self)
            self.server.spawn(self.closed())  # this task may have been cancelled

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would hop to a thread first, to tidy database connections that these sockets never use.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        await self.server.started.wait()
        try:
            self.caller = await in_thread(self._admit)
        except (Refusal, OperationalError, InterfaceError):
            await self.close()
            return
        await self.accept()
        self.server.sockets.add(self)
        try:
            if self.caller.user_id is not None:
                await self.listen(messaging.user_topic(self.caller.user_id), self._signed_out)
            await self.opened()
        except Refusal as refusal:
            await self.end(NOT_FOUND if refusal.status == 404 else TRY_AGAIN)
        except Exception:
            logger.exception("A socket could not be opened")
            await self.end(TRY_AGAIN)

    async def opened(self) -> None:
        raise NotImplementedError

    async def handle(self, message: dict[str, Any]) -> bool:
        """Answers a message. True if it was an action, which the rate limit does not count."""
        raise Refusal("bad_message", "This socket only answers ping.")

    async def closed(self) -> None:
        while self._subscriptions:
            await self.server.hub.unsubscribe(*self._subscriptions.pop())

    async def listen(self, topic: str, listener: Listener) -> None:
        self._subscriptions.append((topic, listener))
        await self.server.hub.subscribe(topic, listener)

    async def say(self, text: str) -> None:
        if not self.closing:
            await self.base_send({"type": "websocket.send", "text": text})

    async def end(self, code: int) -> None:
        if not self.closing:
            self.closing = True
            await self.close(code)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.closing:
            return
        self._heard = now = time.monotonic()
        self._allowance = min(IDLE_BURST, self._allowance + (now - self._refilled) * IDLE_PER_SECOND)
        self._refilled = now
        if self._allowance < 1:
            await self._refuse_flood()
            return
        self._flooded = 0
        if not await self._answer(text_data):
            self._allowance -= 1

    async def check_pulse(self) -> None:
        """Daphne takes most of a minute to notice a peer that has vanished or stopped reading."""
        now = time.monotonic()
        if now - self._heard > DEAD_AFTER_SECONDS:
            await self.end(SILENT)
        elif now - max(self._heard, self._pinged) >= PING_AFTER_SECONDS:
            self._pinged = now
            await self.say(PING)

    async def _answer(self, text: str | None) -> bool:
        try:
            message = protocol.parse(text)
            if message["type"] == "ping":
                await self.say(protocol.encode({"type": "pong", "version": self.version}))
            elif message["type"] != "pong":
                return await self.handle(message)
        except Refusal as refusal:
            await self.say(protocol.error(refusal))
        except Exception:
            logger.exception("A message could not be answered")
            await self.say(protocol.error(protocol.unavailable()))
        return False

    async def _refuse_flood(self) -> None:
        self._flooded += 1
        if self._flooded > FLOOD:
            await self.end(FLOODING)
        else:
            await self.say(protocol.error(Refusal("rate_limited", "Too many refused or idle messages. Slow down.")))

    async def _signed_out(self, message: dict[str, Any]) -> None:
        if message["signed_out"] in ("", self.caller.credential):
            await self.end(SIGNED_OUT)

    def _admit(self) -> Caller:
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in self.scope["headers"]}
        caller = identify(headers)
        if caller.user_id is not None:
            CONNECTIONS_BY_USER.spend(caller.user_id)
        else:
            peer = (self.scope.get("client") or [""])[0]
            CONNECTIONS_BY_ADDRESS.spend(client_address(peer, headers.get("x-forwarded-for", "")))
        return caller


class NoSuchSocket(AsyncWebsocketConsumer):
    channel_layer_alias = "none"

    async def connect(self) -> None:
        await self.close()
