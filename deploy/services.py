"""PostgreSQL and Redis from the system's packages, on loopback, with their files in one folder.

`python -m deploy.services postgres` (or `redis`) becomes that server, for the Procfile.
"""

import os
import pwd
import secrets
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psycopg
import redis

# Debian, Red Hat and Homebrew keep PostgreSQL's server programs off the PATH.
POSTGRES_FOLDERS = ("usr/lib/postgresql/*/bin", "usr/pgsql-*/bin", "opt/homebrew/opt/postgresql*/bin")
DATABASE = "veranda"


class CannotRun(Exception):
    """Something that the person at the keyboard must put right."""


def postgres_program(name: str) -> str | None:
    found = [path for pattern in POSTGRES_FOLDERS for path in Path("/").glob(f"{pattern}/initdb")]
    newest = max(found, key=lambda path: (len(str(path)), str(path)), default=None)
    return shutil.which(name, path=newest.parent) if newest else shutil.which(name)


def require_programs() -> None:
    missing = []
    if not (postgres_program("initdb") and postgres_program("postgres")):
        missing.append("The PostgreSQL server is missing. Try: apt install postgresql, or brew install postgresql")
    if not shutil.which("redis-server"):
        missing.append("Redis is missing. Try: apt install redis-server, or brew install redis")
    if missing:
        raise CannotRun("\n".join(missing))


def postgres_account() -> dict[str, Any]:
    """Arguments for `subprocess`. PostgreSQL refuses to run as root."""
    if os.geteuid() != 0:
        return {}
    try:
        account = pwd.getpwnam("postgres")
    except KeyError:
        account = pwd.getpwnam("nobody")
    return {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}


@dataclass(frozen=True)
class Services:
    folder: Path
    postgres_port: int
    redis_port: int

    @classmethod
    def from_environment(cls) -> "Services":
        variables = os.environ
        return cls(Path(variables["STACK_DIR"]), int(variables["STACK_PG_PORT"]), int(variables["STACK_REDIS_PORT"]))

    def environment(self) -> dict[str, str]:
        return {
            "STACK_DIR": str(self.folder),
            "STACK_PG_PORT": str(self.postgres_port),
            "STACK_REDIS_PORT": str(self.redis_port),
            "DATABASE_URL": self.database_url(),
            "REDIS_URL": self.redis_url(),
            "VERANDA_DATA": str(self.folder / "site"),
        }

    def database_url(self, name: str = DATABASE) -> str:
        return f"postgres://veranda:{self._password()}@127.0.0.1:{self.postgres_port}/{name}"

    def redis_url(self) -> str:
        return f"redis://:{self._password()}@127.0.0.1:{self.redis_port}/0"

    def prepare(self) -> None:
        """Makes whatever the folder lacks. Other users of this machine can read none of it."""
        require_programs()
        self.folder.mkdir(parents=True, exist_ok=True)
        self.folder.chmod(0o711)
        if not (self.folder / "password").exists():
            self._write_privately("password", secrets.token_hex(16))
        self._write_privately(
            "redis.conf", f'bind 127.0.0.1\nsave ""\nloglevel warning\nrequirepass {self._password()}\n'
        )
        if not (self.folder / "postgres" / "PG_VERSION").exists():
            self._init_postgres()

    def postgres_command(self, *settings: str) -> list[str]:
        ours = ["listen_addresses=127.0.0.1", f"port={self.postgres_port}", "unix_socket_directories=", *settings]
        return [str(postgres_program("postgres")), "-D", str(self.folder / "postgres"), *(f"--{one}" for one in ours)]

    def redis_command(self) -> list[str]:
        return ["redis-server", str(self.folder / "redis.conf"), "--port", str(self.redis_port)]

    def postgres_answers(self) -> bool:
        try:
            psycopg.connect(self.database_url("postgres"), connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True

    def redis_answers(self) -> bool:
        try:
            with redis.Redis.from_url(self.redis_url()) as client:
                return bool(client.ping())
        except redis.RedisError:
            return False

    def create_database(self, name: str = DATABASE) -> str:
        with psycopg.connect(self.database_url("postgres"), autocommit=True) as connection:
            if not connection.execute("SELECT 1 FROM pg_database WHERE datname = %s", [name]).rowcount:
                connection.execute(f'CREATE DATABASE "{name}"')
        return self.database_url(name)

    def _password(self) -> str:
        return (self.folder / "password").read_text()

    def _write_privately(self, name: str, text: str) -> None:
        (self.folder / name).touch(mode=0o600)
        (self.folder / name).write_text(text)

    def _init_postgres(self) -> None:
        data, account = self.folder / "postgres", postgres_account()
        data.mkdir(mode=0o700, exist_ok=True)
        if account:
            for path in (data, self.folder / "password"):
                os.chown(path, account["user"], account["group"])
        options = ["--username=veranda", "--auth=scram-sha-256", "--encoding=UTF8", "--locale=C", "--no-sync"]
        command = [str(postgres_program("initdb")), *options, f"--pwfile={self.folder / 'password'}", str(data)]
        done = subprocess.run(command, cwd="/", capture_output=True, text=True, **account)
        if done.returncode:
            raise CannotRun(f"PostgreSQL could not be set up in {data}:\n{done.stderr.strip()}")


def become(name: str) -> None:
    services = Services.from_environment()
    command = services.postgres_command() if name == "postgres" else services.redis_command()
    os.chdir("/")
    if name == "postgres" and (account := postgres_account()):
        os.setgroups([])
        os.setgid(account["group"])
        os.setuid(account["user"])
    os.execvp(command[0], command)


if __name__ == "__main__":
    become(sys.argv[1])
