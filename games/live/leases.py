"""Taking out and giving up this server's leases on players' presence."""

import contextlib

from accounts.refusals import Refusal
from games import play
from games.attendance import Span
from games.models import Presence
from games.play import presence


def set_lease(server: str, code: str, user_id: int, held: bool, excuse: Span | None = None) -> Span | None:
    """Returns the excuse that the player had. Passed back as the lease is given up, it is theirs again."""
    had = None

    def follow(sitting: play.Sitting) -> None:
        nonlocal had
        had = presence.excuse_of(sitting, user_id)
        presence.came_or_went(sitting, user_id, excuse)

    if held:
        lease = Presence(server_id=server, table_code=code, user_id=user_id)
        Presence.objects.bulk_create([lease], ignore_conflicts=True)
    else:
        Presence.objects.filter(server_id=server, table_code=code, user_id=user_id).delete()
    with contextlib.suppress(Refusal):  # the table has been deleted
        play.change(code, follow)
    return had
