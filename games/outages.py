"""Telling a player's absence from our own, by the heartbeats of the socket servers."""

from functools import cached_property

from django.db import transaction
from django.db.models import Max

from games.attendance import SWEEP_TOO_LATE, Span
from games.models import Heartbeat, Outage, Presence, Seat
from games.time import SECOND

BEAT_EVERY = 400  # a time-out waits for the first beat after its deadline, which vouches for the whole clock
UNATTENDED = 1400  # a server that starts so long after the last beat of any other ends an outage
MISSED = 3 * SECOND  # a longer gap between beats was an outage
DEAD = 6 * SECOND
# Players cut off by a dead server are excused until another has started and let in the crowd, and at most this long.
EXCUSE = 90 * SECOND


def record(started_at: int, ended_at: int) -> None:
    if not Outage.objects.filter(ended_at__gte=started_at, started_at__lte=started_at).update(ended_at=ended_at):
        Outage.objects.create(started_at=started_at, ended_at=ended_at)


def beat(name: str, now: int, failed_since: int | None = None, crowded_at: int = 0) -> bool:
    """Renews a socket server's lease. False if it had none, and must announce its players again."""
    if failed_since is not None:
        # Before the beat, so that no sweep sees the server alive and misses the gap.
        record(failed_since, now)
    if Heartbeat.objects.filter(name=name).update(beat_at=now, crowded_at=crowded_at):
        return True
    with transaction.atomic():
        last_beat = Heartbeat.objects.exclude(name=Heartbeat.SWEEP).aggregate(at=Max("beat_at"))["at"] or 0
        if now - last_beat > UNATTENDED:
            last_outage = Outage.objects.aggregate(at=Max("ended_at"))["at"] or 0
            record(max(last_beat, last_outage) or now, now)
        Heartbeat.objects.create(name=name, started_at=now, beat_at=now, crowded_at=crowded_at)
    return False


def sweep_is_running(now: int) -> bool:
    return Heartbeat.objects.filter(name=Heartbeat.SWEEP, beat_at__gte=now - SWEEP_TOO_LATE).exists()


class Survey:
    """The state of our own servers at one sweep."""

    def __init__(self, now: int) -> None:
        self.now = now
        servers = {heart.name: heart for heart in Heartbeat.objects.all()}
        self._sweep = servers.pop(Heartbeat.SWEEP, None)
        self.alive = [server for server in servers.values() if now - server.beat_at < DEAD]
        self.dead = [server for server in servers.values() if now - server.beat_at >= DEAD]

    def note_sweep(self) -> None:
        if self._sweep is None:
            first = Heartbeat(name=Heartbeat.SWEEP, started_at=self.now, beat_at=self.now)
            Heartbeat.objects.bulk_create([first], ignore_conflicts=True)
        elif abs(self.now - self._sweep.beat_at) > 2 * SECOND:
            Heartbeat.objects.filter(name=Heartbeat.SWEEP).update(beat_at=self.now)

    def in_doubt(self, table_code: str, seat: Seat, deadline: int) -> bool:
        """A server that this player needs has not beaten since the deadline. Soon it will, or count as dead."""
        quiet = [server.name for server in self.alive if server.beat_at < deadline]
        if not quiet or seat.user_id is None:
            return False
        held = Presence.objects.filter(table_code=table_code, user_id=seat.user_id, server__in=quiet)
        return len(quiet) == len(self.alive) or held.exists()

    def outages_for(self, seat: Seat) -> list[Span]:
        spans = list(self._outages)
        if seat.excused_until is not None:
            cut_off = seat.away_since or 0
            replaced = [server.started_at for server in self.alive if cut_off and server.started_at > cut_off]
            let_in = max([min(replaced, default=seat.excused_until), *(server.crowded_at for server in self.alive)])
            spans.append((cut_off, min(seat.excused_until, let_in)))
        return spans

    @cached_property
    def _outages(self) -> list[Span]:
        spans = list(Outage.objects.order_by("-ended_at").values_list("started_at", "ended_at")[:20])
        if not self.alive:
            spans.append((max((ended for _, ended in spans), default=0), self.now))
        return spans
