"""Installing and running boardgame.io, the peer."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from bench.measures import Round
from deploy.cluster import ROOT, unused_port
from deploy.services import CannotRun

PACKAGES = ("boardgame.io@0.50.2", "bgio-postgres@1.0.16")
SCRATCH = ROOT / "build" / "peer"


def install() -> None:
    if (SCRATCH / "node_modules" / ".package-lock.json").exists():
        return
    if not shutil.which("npm"):
        raise CannotRun("The peer needs Node.js and npm.")
    SCRATCH.mkdir(parents=True, exist_ok=True)
    command = ["npm", "install", "--prefix", str(SCRATCH), "--legacy-peer-deps", "--ignore-scripts", "--silent"]
    if subprocess.run([*command, *PACKAGES]).returncode:
        raise CannotRun(f"npm could not install {' and '.join(PACKAGES)}.")


def play(database_url: str, tables: int, pause: float, seconds: float) -> Round:
    numbers = map(str, (unused_port(), tables, pause * 1000, seconds))
    command = ["node", str(Path(__file__).with_name("load.cjs")), database_url, *numbers]
    env = os.environ | {"NODE_PATH": str(SCRATCH / "node_modules")}
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=seconds + 180)
    if done.returncode:
        raise CannotRun(f"The peer failed:\n{done.stderr}")
    result = json.loads(done.stdout.splitlines()[-1])
    return Round(result["waits"], seconds, {"node": result["cpu"]})
