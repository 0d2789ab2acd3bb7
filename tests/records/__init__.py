"""Games as the site wrote them. People keep such files, so these are never edited and must always open."""

import json
from pathlib import Path

FOLDER = Path(__file__).parent
NAMES = sorted(path.stem for path in FOLDER.glob("*.json"))


def path_of(name):
    return FOLDER / f"{name}.json"


def saved(name):
    return json.loads(path_of(name).read_bytes())
