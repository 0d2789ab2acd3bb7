"""The designer's part of "download my data"."""

import json
from contextlib import suppress

from accounts.models import User


def export_for(user: User) -> dict[str, bytes]:
    """The user's boards and photos, by file name."""
    files = {}
    for board in user.boards.all():
        document = {"name": board.name, "changed": board.changed.isoformat(), "design": board.choices}
        files[f"boards/{board.pk}.json"] = json.dumps(document, ensure_ascii=False, indent=2).encode()
    for photo in user.photos.all():
        with suppress(FileNotFoundError):  # deleted this moment
            files[f"photos/{photo.pk}.jpg"] = photo.file("print").read_bytes()
    return files
