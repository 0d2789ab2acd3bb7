"""`/healthz`."""

from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from accounts import messaging
from games import outages
from games.live.server import SocketServer
from games.time import now_ms


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    working = {"database": True, "channel_layer": messaging.run(SocketServer.layer_works()), "clocks": False}
    try:
        working["clocks"] = outages.sweep_is_running(now_ms())
    except DatabaseError:
        working["database"] = False
    failing = [name for name, works in working.items() if not works]
    return JsonResponse({"ok": not failing, "failing": failing}, status=503 if failing else 200)
