"""`make stack`: sets up PostgreSQL and Redis, migrates, and runs the Procfile."""

import argparse
import importlib.util
import os
import shlex
import signal
import socket
import stat
import subprocess
import sys
import time
from pathlib import Path

from deploy.services import CannotRun, Services, postgres_account, require_programs

ROOT = Path(__file__).resolve().parents[1]


def usual_folder() -> Path:
    """Under root, PostgreSQL runs as another user, who may not be able to reach this checkout."""
    reachable = all(folder.stat().st_mode & stat.S_IXOTH for folder in (ROOT, *ROOT.parents))
    return ROOT / ".stack" if reachable or not postgres_account() else Path("/var/lib/veranda-stack")


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="make stack ARGS=...", description=__doc__)
    parser.add_argument("--host", default="127.0.0.1", help="where Daphne listens")
    parser.add_argument("--port", type=int, default=8000, help="the first Daphne's; each other takes the next")
    parser.add_argument("--web", type=int, default=2, choices=range(1, 9), help="how many Daphne processes")
    parser.add_argument("--workers", type=int, default=1, choices=range(1, 5), help="how many Celery workers")
    parser.add_argument("--postgres-port", type=int, default=15432)
    parser.add_argument("--redis-port", type=int, default=16379)
    parser.add_argument("--folder", type=Path, default=usual_folder(), help="where the data is kept")
    return parser.parse_args()


def require_free(host: str, port: int, option: str) -> None:
    try:
        socket.create_server((host, port)).close()
    except (OSError, OverflowError) as error:
        raise CannotRun(f'Cannot listen on {host} port {port}: {error}. Try: make stack ARGS="{option} N"') from None


def migrate(services: Services, env: dict[str, str]) -> None:
    """PostgreSQL runs alone for this, so that nothing else ever meets an old schema."""
    command = services.postgres_command("log_min_messages=fatal")
    with subprocess.Popen(command, cwd="/", **postgres_account()) as postgres:
        try:
            while not services.postgres_answers():
                if postgres.poll() is not None:
                    raise CannotRun("PostgreSQL did not start. Its reason is above.")
                time.sleep(0.2)
            services.create_database()
            if subprocess.run([sys.executable, "manage.py", "migrate", "-v0"], cwd=ROOT, env=env).returncode:
                raise CannotRun("The database could not be migrated. The reason is above.")
        finally:
            postgres.send_signal(signal.SIGINT)


def run(options: argparse.Namespace) -> None:
    require_programs()
    if not importlib.util.find_spec("honcho"):
        raise CannotRun("honcho is missing. Try: make install")
    ports = range(options.port, options.port + options.web)
    for port in ports:
        require_free(options.host, port, "--port")
    require_free("127.0.0.1", options.postgres_port, "--postgres-port")
    require_free("127.0.0.1", options.redis_port, "--redis-port")

    services = Services(options.folder.absolute(), options.postgres_port, options.redis_port)
    variables = services.folder / "env"
    try:
        services.prepare()
        variables.touch(mode=0o600)
        lines = (f"export {name}={shlex.quote(value)}\n" for name, value in services.environment().items())
        variables.write_text("".join(lines))
    except OSError as error:
        raise CannotRun(f'Cannot use {services.folder}: {error}. Try: make stack ARGS="--folder PATH"') from None
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    env = os.environ | services.environment() | {"PATH": path, "BIND": options.host, "PORT": str(options.port)}
    migrate(services, env)

    print("Veranda is starting at", " and ".join(f"http://{options.host}:{port}/" for port in ports))
    print(f"To make an admin: . {variables} && {sys.executable} manage.py createsuperuser")
    print(f"Your data is kept in {services.folder}. Press Ctrl+C to stop.", flush=True)
    os.chdir(ROOT)
    counts = f"web={options.web},worker={options.workers}"
    os.execve(sys.executable, [sys.executable, "-m", "honcho", "start", "--concurrency", counts], env)


if __name__ == "__main__":
    try:
        run(read_arguments())
    except CannotRun as error:
        sys.exit(str(error))
