"""Limits that only the server can hold, since Daphne takes in a whole body or message before the site sees it.

They are put into Daphne as the application loads, so they hold under `serve` and under plain `daphne` alike.
"""

import contextlib
import io
import json
import socket
import sys
from typing import Any, ClassVar

from daphne import access, http_protocol, ws_protocol
from daphne.server import twisted_loop
from django.conf import settings
from django.urls import get_resolver
from twisted.internet import reactor, tcp
from twisted.web import http

from config.logs import redact
from games.live.server import SocketServer

MB = 1024 * 1024
MAX_UPLOAD_BYTES = 33 * MB  # the largest file that any form takes, and room for its other fields
MAX_UPLOADING_BYTES = 256 * MB  # all the uploads that one process holds at once
MAX_FRAME_BYTES = 64 * 1024
KERNEL_BYTES = 64 * 1024
MAX_UNREAD_BYTES = 256 * 1024  # beyond what the kernel holds for a client that is not reading
MAX_UNANSWERED = 1000
MAX_HANDSHAKE_BYTES = 32 * 1024
LINGER_SECONDS = 5


class QueuingChannel(http._GenericHTTPChannelProtocol):
    """Leaves a socket's handshake unread until the door has room. Merely to refuse one costs a quarter of the whole."""

    _fresh = True
    _handshake = b""

    def dataReceived(self, data: bytes) -> None:
        fresh, self._fresh = self._fresh, False
        if self._handshake or (fresh and data.startswith(b"GET /ws/")):
            self._handshake += data
            SocketServer.current().door.knock(self._let_in)
            if len(self._handshake) > MAX_HANDSHAKE_BYTES:
                self._channel.forceAbortClient()
        else:
            super().dataReceived(data)

    def connectionLost(self, reason: Any) -> None:
        if self._handshake:
            SocketServer.current().door.give_up(self._let_in)
        super().connectionLost(reason)

    def _let_in(self) -> None:
        handshake, self._handshake = self._handshake, b""
        super().dataReceived(handshake)


class BoundedRequest(http_protocol.WebRequest):
    uploading: ClassVar[int] = 0
    _received = _charged = 0
    _refused = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Twisted would parse each form too, for nobody, while every socket waited.
        super().__init__(*args, **kwargs, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        # Only pages take files. Each view holds its own limit, and Django the one for plain forms.
        self._is_upload = not self.channel._path.startswith((b"/api/", b"/ws/"))
        self._limit = MAX_UPLOAD_BYTES if self._is_upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if (length or 0) > self._limit:
            self.content = io.BytesIO()
            self.requestHeaders.removeHeader("expect")
            self._refuse_size()
        else:
            super().gotLength(length)

    def handleContentChunk(self, data: bytes) -> None:
        if self._refused:
            return
        self._received += len(data)
        if self._received > self._limit:  # a chunked body declares no length
            self._refuse_size()
        elif self._received <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            super().handleContentChunk(data)
        elif BoundedRequest.uploading + len(data) > MAX_UPLOADING_BYTES:
            self._refuse("503 Service Unavailable", "unavailable", "Too many uploads at once. Try again in a moment.")
        else:
            self._charge(self._received)
            super().handleContentChunk(data)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if not self._refused:
            super().requestReceived(command, path, version)

    def process(self) -> Any:
        if self.getHeader("upgrade"):
            self._charge(0)  # a request that becomes a socket is never finished
        return super().process()

    def finish(self) -> None:
        self._charge(0)
        super().finish()

    def connectionLost(self, reason: Any) -> None:
        self._charge(0)
        super().connectionLost(reason)

    def _charge(self, size: int) -> None:
        BoundedRequest.uploading += size - self._charged
        self._charged = size

    def _refuse_size(self) -> None:
        upload, other = MAX_UPLOAD_BYTES // MB - 1, settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024
        message = f"An upload is at most {upload} MB." if self._is_upload else f"A request body is at most {other} KB."
        self._refuse("413 Content Too Large", "too_large", message)

    def _refuse(self, status: str, code: str, message: str) -> None:
        self._refused = True
        self._charge(0)
        for_person = "text/html" in (self.getHeader("accept") or "")
        body = message if for_person else json.dumps({"code": code, "message": message})
        kind = "text/plain" if for_person else "application/json"
        head = f"HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {len(body)}\r\nConnection: close"
        transport = self.channel.transport
        transport.write(f"{head}\r\n\r\n{body}".encode())
        # Closing on a client that is still sending would reset the connection before it read the answer.
        self.channel.dataReceived = lambda data: None
        twisted_loop.call_later(LINGER_SECONDS, transport.abortConnection)


class BoundedSocket(ws_protocol.WebSocketProtocol):
    _unread: int | None = None  # bytes sent since the transport said that it was full

    def onConnect(self, request: Any) -> Any:
        self.maxFramePayloadSize = self.maxMessagePayloadSize = MAX_FRAME_BYTES
        return super().onConnect(request)

    def onOpen(self) -> None:
        self.transport.unregisterProducer()  # the HTTP channel that this socket began as
        self.transport.registerProducer(self, True)
        with contextlib.suppress(OSError, AttributeError):  # left alone, the kernel holds megabytes for each
            self.transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BYTES)
        super().onOpen()

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self.application_queue.qsize() >= MAX_UNANSWERED:
            self.dropConnection(abort=True)
        else:
            super().onMessage(payload, isBinary)

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        if self._unread is not None:
            self._unread += len(data)
            if self._unread > MAX_UNREAD_BYTES:
                self.dropConnection(abort=True)
                return
        if rest := data[self._write_at_once(data) :]:
            super().sendData(rest, *args, **kwargs)

    def _write_at_once(self, data: bytes) -> int:
        """Twisted would first ask whether the socket is writable, at three system calls more for each message."""
        plain = self.transport
        if type(plain) is not tcp.Server or plain.TLS or not plain.connected or plain.disconnecting:
            return 0
        if plain.dataBuffer or plain._tempDataLen or self.send_queue:  # it must not overtake what is waiting
            return 0
        written = plain.writeSomeData(data)
        return written if isinstance(written, int) else 0

    def handle_reply(self, message: dict[str, Any]) -> None:
        # Autobahn raises on a send to a socket that is closing, of which the application has not heard yet.
        if self.state in (self.STATE_OPEN, self.STATE_CONNECTING):
            super().handle_reply(message)

    def pauseProducing(self) -> None:
        self._unread = self._unread or 0

    def resumeProducing(self) -> None:
        self._unread = None

    def stopProducing(self) -> None:
        pass


def install() -> None:
    http_protocol.WebRequest = BoundedRequest  # type: ignore[misc, unused-ignore]
    http_protocol.HTTPFactory.protocol = lambda _factory: QueuingChannel(http.HTTPChannel())
    ws_protocol.WebSocketFactory.protocol = BoundedSocket
    write_entry = access.AccessLogGenerator.write_entry
    access.AccessLogGenerator.write_entry = lambda log, *, request, **rest: write_entry(  # type: ignore[method-assign, unused-ignore]
        log, request=redact(request), **rest
    )
    get_resolver().url_patterns  # noqa: B018 - imports every view now, not while the first games wait
    sys.setswitchinterval(0.001)  # the loop waits so long after each system call, while any thread is computing

    # Daphne has no lifespan events, and the heartbeat must start before the first socket does.
    twisted_loop.call_soon(SocketServer.current)
    reactor.addSystemEventTrigger("before", "shutdown", SocketServer.shut_down)  # type: ignore[arg-type]
