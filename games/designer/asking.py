"""What the designer's views share: whose board is meant, and how a refusal is answered."""

import json
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.api import caller
from accounts.models import User
from accounts.refusals import Refusal

from . import boards
from .models import Board

View = Callable[..., HttpResponse]


def refusable(view: View) -> View:
    """A refusal goes as JSON to our scripts, and as a page to anything else."""

    @wraps(view)
    def guarded(request: HttpRequest, **route: str) -> HttpResponse:
        try:
            return view(request, **route)
        except Refusal as refusal:
            if request.headers.get("Accept") == "application/json":
                return JsonResponse({"code": refusal.code, "message": refusal.message}, status=refusal.status)
            context = {"title": _("That cannot be done"), "message": refusal.message}
            return render(request, "error.html", context, status=refusal.status)

    return guarded


def designer(request: HttpRequest) -> User:
    user = caller(request)
    if user is None:
        raise Refusal("sign_in", _("Sign in to reach your boards."), 401)
    return user


def own_board(request: HttpRequest, board_id: str) -> Board:
    return boards.require(designer(request), board_id)


def json_body(request: HttpRequest, most_bytes: int) -> dict[str, Any]:
    content = request.read(most_bytes + 1)
    if len(content) > most_bytes:
        raise Refusal("too_large", _("That request is over %d KB.") % (most_bytes // 1024), 413)
    try:
        body = json.loads(content)
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise Refusal("bad_request", _("The request must be a JSON object."), 400)
    return body
