"""A TCP relay on loopback that can lose its connections without a word, as a network or a replaced host does."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, target_port):
        self.target_port = target_port
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.sockets, self.lost = [], threading.Event()
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for one in (self.listener, *self.sockets):
            with suppress(OSError):
                one.shutdown(socket.SHUT_RDWR)
            one.close()

    def lose_connections(self):
        """Those that are open stay open, and carry nothing more. New ones work."""
        self.lost.set()
        self.lost = threading.Event()

    def _accept(self):
        while True:
            try:
                near, _ = self.listener.accept()
            except OSError:
                return
            try:
                far = socket.create_connection(("127.0.0.1", self.target_port))
            except OSError:
                near.close()
                continue
            self.sockets += [near, far]
            for source, sink in ((near, far), (far, near)):
                sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                threading.Thread(target=self._carry, args=(source, sink, self.lost), daemon=True).start()

    def _carry(self, source, sink, lost):
        with suppress(OSError):
            while (data := source.recv(65536)) and not lost.is_set():
                sink.sendall(data)
        if not lost.is_set():
            with suppress(OSError):
                sink.shutdown(socket.SHUT_RDWR)
