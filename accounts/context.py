from typing import Any

from django.http import HttpRequest

DEFAULT_PREFERENCES = {"theme": "auto", "sound": True, "vibration": True, "auto_move": True, "reduced_motion": False}


def preferences(request: HttpRequest) -> dict[str, Any]:
    chosen = getattr(getattr(request, "user", None), "preferences", {})
    return {"preferences": DEFAULT_PREFERENCES | chosen}
