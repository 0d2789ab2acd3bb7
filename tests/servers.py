"""A real site in a process of its own, and programs that play on it knowing only the public API."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
from websockets.sync.client import connect

ROOT = Path(__file__).parents[1]
SITE_VARIABLES = ("DATABASE_URL", "REDIS_URL", "PUBLIC_URL", "SECRET_KEY", "ALLOWED_HOSTS", "DJANGO_SETTINGS_MODULE")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(condition, seconds=30):
    """Waits for a truthy result, and returns it. The limit only keeps a broken test from hanging."""
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up, f"gave up waiting for {condition}"
        time.sleep(0.05)
    return result


class Site:
    def __init__(self, folder, **variables):
        self.folder = Path(folder)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        inherited = {name: value for name, value in os.environ.items() if name not in SITE_VARIABLES}
        self.env = inherited | {"VERANDA_DATA": str(folder), "COMPUTER_PACE": "0.02"} | variables
        self.log = self.folder / "server.log"
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def command(self):
        return [sys.executable, "manage.py", "serve", "--port", str(self.port)]

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(self.command(), cwd=ROOT, env=self.env, stdout=log, stderr=log)
        try:
            eventually(self._is_healthy, 90)
        except BaseException:
            self.kill()
            raise

    def kill(self):
        self.process.kill()
        self.process.wait()

    def manage(self, *arguments):
        command = [sys.executable, "manage.py", *arguments]
        done = subprocess.run(command, cwd=ROOT, env=self.env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def programs(self, *names):
        return [Program(self.url, token) for token in self.manage("token", *names).split()]

    def _is_healthy(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/healthz", trust_env=False).status_code == 200


class Program:
    def __init__(self, url, token=None):
        self.url = url
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.http = httpx.Client(base_url=f"{url}/api/v1", headers=self.headers, trust_env=False, timeout=30)

    def get(self, route):
        return self._answer(self.http.get(route))

    def post(self, route, **body):
        return self._answer(self.http.post(route, json=body))

    def create(self, **fields):
        return self.post("/tables", **{"game": "luddo", "seats": 2, "kind": "private", **fields})["code"]

    def connect(self, code):
        return Connection(f"{self.url.replace('http', 'ws', 1)}/ws/v1/tables/{code}", self.headers)

    def _answer(self, response):
        assert response.is_success, response.text
        return response.json()


class Connection:
    """A table's socket. `table` is kept current as messages are read."""

    def __init__(self, url, headers):
        self.socket = connect(url, additional_headers=headers, proxy=None, open_timeout=30, max_queue=None).__enter__()
        self.actions = []
        self.table = {}
        assert self.read()["type"] == "table"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def read(self, timeout=30):
        message = json.loads(self.socket.recv(timeout))
        if message["type"] == "ping":
            self.send(type="pong")
        elif message["type"] in ("table", "update") and message["version"] >= self.table.get("version", 0):
            self.table = self.table | message
            self.actions += message.get("actions", [])
        return message

    def read_a(self, kind):
        give_up = time.monotonic() + 60  # pings would keep this waiting for ever
        while (message := self.read())["type"] != kind:
            assert time.monotonic() < give_up, f"no {kind} came"
        return message

    def until(self, condition):
        while not condition(self.table):
            self.read()
        return self.table

    @property
    def on_turn(self):
        return self.table["status"] == "playing" and self.table["state"]["turn"] == self.table["you"]

    def next_action(self):
        seq, moves = self.table["seq"], self.table["state"]["moves"]
        if moves:
            return {"type": "move", "seq": seq, "piece": moves[-1][0], "die": moves[-1][1]}
        return {"type": "roll", "seq": seq}

    def act(self):
        action = self.next_action()
        self.send(**action)
        self.until(lambda table: table["seq"] > action["seq"])

    def play_to_the_end(self):
        while self.table["status"] in ("waiting", "playing"):
            self.act() if self.on_turn else self.read()
        return self.table
