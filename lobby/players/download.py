"""Everything that the site keeps about one user, as a ZIP file."""

import io
import json
import zipfile
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from django.apps import apps
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F
from django.utils.module_loading import module_has_submodule

from accounts.context import DEFAULT_PREFERENCES
from accounts.models import User
from games import play
from games.models import ChatLine
from games.records import record_of
from lobby.players.deletion import tables_of


def archive_for(user: User) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in _files(user):
            archive.writestr(name, content)
    return packed.getvalue()


def _files(user: User) -> Iterator[tuple[str, bytes]]:
    chat = ChatLine.objects.filter(user=user).order_by("pk")
    yield "account.json", _json(_account(user))
    yield "chat.json", _json(list(chat.values("name", "text", "at", code=F("table__code"))))
    yield "house-rules.json", _json(list(user.presets.values("name", "game", "rules")))
    yield "ratings.json", _json(list(user.ratings.values("game", "score", "games", "mu", "sigma")))
    yield "games.json", _json(_games(user))
    for code in tables_of(user).filter(state__isnull=False).values_list("code", flat=True):
        yield f"games/{code}.json", _json(record_of(play.look(code)), indent=None)
    # An app that keeps things for users offers them as `export.export_for(user)`: file names and contents.
    for app in apps.get_app_configs():
        if module_has_submodule(app.module, "export"):
            yield from import_module(f"{app.name}.export").export_for(user).items()


def _account(user: User) -> dict[str, Any]:
    return {
        "name": user.name,
        "is_guest": user.is_guest,
        "email": user.email,
        "first_came": user.date_joined,
        "signed_up": user.signed_up_at,
        "last_signed_in": user.last_login,
        "last_seen": user.last_seen,
        "preferences": DEFAULT_PREFERENCES | user.preferences,
        "tokens": list(user.tokens.values("label", "created")),
    }


def _games(user: User) -> list[Any]:
    of_table = {name: F(f"table__{name}") for name in ("code", "game", "kind", "status", "created", "ended_at")}
    of_result = {name: F(f"result__{name}") for name in ("place", "gave_up", "captures", "captured", "rating_change")}
    return list(user.seats.order_by("table_id").values("name", "colour", seat=F("index"), **of_table, **of_result))


def _json(value: Any, indent: int | None = 2) -> bytes:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False, indent=indent).encode()
