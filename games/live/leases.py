"""Taking out and giving up this server's leases on players' presence."""

import contextlib
from functools import partial

from accounts.refusals import Refusal
from games import play
from games.models import Presence
from games.play import presence


def set_lease(server: str, code: str, user_id: int, held: bool) -> None:
    if held:
        lease = Presence(server_id=server, table_code=code, user_id=user_id)
        Presence.objects.bulk_create([lease], ignore_conflicts=True)
    else:
        Presence.objects.filter(server_id=server, table_code=code, user_id=user_id).delete()
    with contextlib.suppress(Refusal):  # the table has been deleted
        play.change(code, partial(presence.came_or_went, user_id=user_id))
