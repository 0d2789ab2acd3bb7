"""What every route on a table does."""

from django.http import HttpRequest, JsonResponse

from accounts.api import answers, caller
from accounts.limits import Limit, address_of
from games import play, protocol
from games.play import hosting
from games.play.changes import Step

from . import schemas

TABLE = answers(schemas.Table)
TABLE_CHANGES = Limit("table-changes", 600, 60)


def caller_id(request: HttpRequest) -> int | None:
    user = caller(request)
    return user.pk if user else None


def screen_key(request: HttpRequest) -> str:
    return request.headers.get("X-Screen-Key") or request.GET.get("screen", "")


def show(request: HttpRequest, code: str, status: int = 200) -> JsonResponse:
    sitting = play.look(code)
    table = protocol.table_for(sitting, caller_id(request))
    table["can_host"] |= hosting.is_screen(sitting.table, screen_key(request))
    return JsonResponse(table, status=status)


def change_for(request: HttpRequest, code: str, step: Step) -> None:
    TABLE_CHANGES.spend(caller_id(request) or address_of(request))
    play.change(code, step)


def apply(request: HttpRequest, code: str, step: Step) -> JsonResponse:
    change_for(request, code, step)
    return show(request, code)


def apply_as_host(request: HttpRequest, code: str, step: Step) -> JsonResponse:
    user_id, key = caller_id(request), screen_key(request)

    def checked(sitting: play.Sitting) -> None:
        hosting.require_host(sitting, user_id, key)
        step(sitting)

    return apply(request, code, checked)
