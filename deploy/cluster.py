"""A throwaway stack whose processes can be killed and started one by one, for tests and the benchmark."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

import httpx
import psutil

from deploy.services import CannotRun, Services, postgres_account

ROOT = Path(__file__).parents[1]
NOT_INHERITED = ("PUBLIC_URL", "SECRET_KEY", "ALLOWED_HOSTS", "DJANGO_SETTINGS_MODULE")
PATIENCE_SECONDS = 120


def unused_port() -> int:
    """One below the range that outgoing connections draw from, so it is still free after a restart."""
    while True:
        port = 10_000 + int.from_bytes(os.urandom(2)) % 22_000
        with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


class Cluster:
    """Processes are named `postgres`, `redis`, `serve`, or `web`, `worker` or `beat` with any suffix."""

    working_folder = ROOT

    def __init__(self, *postgres_settings: str, **variables: str) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="veranda-stack-"))
        self.services = Services(self.folder, unused_port(), unused_port())
        self.services.prepare()
        inherited = {name: value for name, value in os.environ.items() if name not in NOT_INHERITED}
        self.env = inherited | self.services.environment() | variables
        self.processes: dict[str, subprocess.Popen[bytes]] = {}
        self._ports: dict[str, int] = {}
        self._postgres_settings = postgres_settings

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for name in [name for name in self.processes if name != "postgres"]:
            self.kill(name)
        if "postgres" in self.processes:
            self.stop("postgres", signal.SIGQUIT)  # unlike a kill, this frees its shared memory
        shutil.rmtree(self.folder, ignore_errors=True)

    def open(self, *names: str) -> None:
        """Starts PostgreSQL and Redis, migrates, and then starts the named processes."""
        self.start("postgres", "redis")
        self.services.create_database()
        self.manage("migrate")
        self.start(*names)
        self.wait_until_healthy()

    def start(self, *names: str, arguments: tuple[str, ...] = ()) -> None:
        for name in names:
            options: dict[str, Any] = {"cwd": self.working_folder}
            if name == "postgres":
                options = {"cwd": "/", **postgres_account()}
            with self.log(name).open("a") as log:
                self.processes[name] = subprocess.Popen(
                    [*self.command(name), *arguments], env=self.env, stdout=log, stderr=log, **options
                )
        if "postgres" in names:
            self._wait_for(self.services.postgres_answers)
        if "redis" in names:
            self._wait_for(self.services.redis_answers)

    def command(self, name: str) -> list[str]:
        if name == "postgres":
            return self.services.postgres_command(*self._postgres_settings)
        if name == "redis":
            return self.services.redis_command()
        if name == "serve":
            return [sys.executable, "manage.py", "serve", "--port", str(self.port(name))]
        if name.startswith("web"):
            return [sys.executable, "-m", "daphne", "--port", str(self.port(name)), "config.asgi:application"]
        return [sys.executable, "-m", "celery", "-A", "config", "worker" if name.startswith("worker") else "beat"]

    def family(self, name: str) -> list[psutil.Process]:
        parent = psutil.Process(self.processes[name].pid)
        return [parent, *parent.children(recursive=True)]

    def kill(self, name: str) -> None:
        """kill -9, of the process and all that it started."""
        family = []
        with contextlib.suppress(psutil.NoSuchProcess):
            psutil.Process(self.processes[name].pid).suspend()  # or it might start another meanwhile
            family = self.family(name)
        for process in family:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        self.processes.pop(name).wait()
        self._wait_for(lambda: all(map(_has_ended, family)))

    def stop(self, name: str, how: signal.Signals = signal.SIGTERM) -> None:
        self.processes[name].send_signal(how)
        self.processes[name].wait(PATIENCE_SECONDS)
        del self.processes[name]

    def port(self, name: str) -> int:
        if name not in self._ports:
            self._ports[name] = unused_port()
        return self._ports[name]

    def url(self, name: str = "web") -> str:
        return f"http://127.0.0.1:{self.port(name)}"

    def log(self, name: str) -> Path:
        return self.folder / f"{name}.log"

    def python(self, *arguments: str, **variables: str) -> str:
        command = [sys.executable, *arguments]
        done = subprocess.run(command, cwd=ROOT, env=self.env | variables, capture_output=True, text=True)
        if done.returncode:
            raise CannotRun(done.stderr)
        return done.stdout

    def manage(self, *arguments: str, **variables: str) -> str:
        return self.python("manage.py", *arguments, **variables)

    def failing(self, name: str = "web") -> list[str]:
        """What /healthz says does not work."""
        try:
            return list(httpx.get(f"{self.url(name)}/healthz", trust_env=False, timeout=30).json()["failing"])
        except httpx.TransportError:
            return [name]

    def wait_until_healthy(self) -> None:
        self._wait_for(lambda: not any(self.failing(name) for name in self._ports if name in self.processes))

    def _wait_for(self, condition: Callable[[], bool]) -> None:
        give_up = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            ended = [name for name, process in self.processes.items() if process.poll() is not None]
            if ended or time.monotonic() > give_up:
                logs = (f"--- {name}\n{self.log(name).read_text()[-3000:]}" for name in ended or self.processes)
                raise CannotRun("The stack did not come up.\n" + "\n".join(logs))
            time.sleep(0.2)


def _has_ended(process: psutil.Process) -> bool:
    try:
        return bool(process.status() == psutil.STATUS_ZOMBIE)
    except psutil.NoSuchProcess:
        return True
