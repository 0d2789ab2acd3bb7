"""Making tables: a new one, one against the computer, quick play and a rematch."""

import contextlib
from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.limits import Limit
from accounts.models import User
from accounts.refusals import Refusal
from games import play
from games.bots import DEFAULT_LEVEL
from games.designer.tables import apply_design
from games.models import Kind, Status, Table
from games.play import Sitting, hosting, seating
from games.time import SECOND, now_ms
from lobby.models import PartyDefaults, Preset
from lobby.presets import Setup, resolve

USUAL_TURN_SECONDS = 15
NEW_TABLES = Limit("tables", 120, 600)
STILL_LOADING = 20 * SECOND  # someone who has only just sat down has not connected yet
REMATCH_KEEPS = ("game", "seat_count", "rules", "preset_slug", "preset_name", "design", "hints", "turn_seconds")


def usual_clock(kind: str) -> int | None:
    return PartyDefaults.current().turn_seconds if kind == Kind.PARTY else USUAL_TURN_SECONDS


def create(
    host: User, kind: str, setup: Setup, turn_seconds: int | None, *, hints: bool = False, design_id: str = ""
) -> Table:
    def set_out(sitting: Sitting) -> None:
        if kind != Kind.PARTY:
            seating.join(sitting, host)
        if design_id and kind != Kind.PUBLIC:
            apply_design(sitting, host, design_id)

    table = _draft(host, kind, setup, turn_seconds=turn_seconds, hints=hints)
    play.open_table(table, set_out)
    return table


def against_computers(host: User, setup: Setup, level: str = DEFAULT_LEVEL) -> Table:
    """It starts when the player's salt comes, which their page sends once it has the commitment."""

    def seat_everyone(sitting: Sitting) -> None:
        seating.join(sitting, host)
        while sitting.free_places:
            seating.add_computer(sitting, level=level)

    table = _draft(host, Kind.PRIVATE, setup, turn_seconds=USUAL_TURN_SECONDS, auto_start=True)
    play.open_table(table, seat_everyone)
    return table


def quick_play(user: User, preset: Preset, seats: int | None) -> Table:
    """Seats the user at a public table with these rules where somebody is waiting, or opens one."""
    if preset.owner_id:
        raise Refusal("public_table", _("A public table plays one of the site's presets."), 400)
    setup = resolve(preset.game, seats or 4, preset)
    with transaction.atomic():
        # Two people who press together queue here, so the second finds the first one's table.
        Preset.objects.select_for_update().filter(pk=preset.pk).first()
        waiting = Table.objects.filter(kind=Kind.PUBLIC, status=Status.WAITING, ended_at=None, game=preset.game)
        waiting = waiting.filter(seat_count=seats) if seats else waiting
        fitting = [table for table in waiting.prefetch_related("seats")[:200] if table.rules == setup.engine.rules()]
        fitting.sort(key=lambda table: (table.seat_count - len(table.seats.all()), table.pk))
        for table in fitting:
            if any(seat.user_id == user.pk for seat in table.seats.all()):
                return table
        for table in filter(_somebody_is_there, fitting):
            with contextlib.suppress(Refusal):
                play.change(table.code, partial(seating.join, user=user))
                return table
        return create(user, Kind.PUBLIC, setup, USUAL_TURN_SECONDS)


def set_up_again(sitting: Sitting, setup: Setup) -> None:
    hosting.require_own_table(sitting)
    hosting.set_rules(sitting, setup.game, setup.engine.seats, setup.engine.rules())
    sitting.table.preset_slug, sitting.table.preset_name = setup.preset_slug, setup.preset_name


def rematch(code: str, user_id: int | None, screen_key: str = "") -> str:
    """The code of the next table for the same people and rules. Everyone who asks gets the same one."""
    with transaction.atomic():
        Table.objects.select_for_update().filter(code=code if code.isalnum() else "").first()
        old = play.look(code)
        if old.seat_of(user_id) is None:
            hosting.require_host(old, user_id, screen_key)
        if old.table.is_live or old.table.state is None:
            raise Refusal("not_over", _("A rematch follows a game that has ended."))
        if Table.objects.filter(code=old.table.rematch_code).exists():
            return old.table.rematch_code
        NEW_TABLES.spend(user_id or code)
        table = _successor(old, user_id)
        play.open_table(table, partial(_seat_again, old=old))
        play.change(code, lambda sitting: setattr(sitting.table, "rematch_code", table.code))
    return table.code


def _draft(host: User, kind: str, setup: Setup, **fields: object) -> Table:
    NEW_TABLES.spend(host.pk)
    return Table(
        host=host,
        kind=str(kind),
        game=setup.game,
        seat_count=setup.engine.seats,
        rules=setup.engine.rules(),
        preset_slug=setup.preset_slug,
        preset_name=setup.preset_name,
        **fields,
    )


def _somebody_is_there(table: Table) -> bool:
    since = now_ms() - STILL_LOADING
    return any(seat.is_person and (seat.away_since or since) >= since for seat in table.seats.all())


def _successor(old: Sitting, asker_id: int | None) -> Table:
    was = old.table
    table = Table(**{name: getattr(was, name) for name in REMATCH_KEEPS}, host_id=was.host_id)
    if was.kind == Kind.PARTY:
        table.kind, table.screen_key, table.leader_id = was.kind, was.screen_key, was.leader_id
        table.join_code = was.join_code  # the room keeps one code all evening
        return table
    # Never public: a rated game must not begin for someone who has not asked for it.
    table.kind, table.auto_start = Kind.PRIVATE.value, True
    if was.kind == Kind.PUBLIC or old.seat_of(was.host_id) is None:
        table.host_id = asker_id
    return table


def _seat_again(sitting: Sitting, old: Sitting) -> None:
    for seat in old.seats:
        kept = {"name": seat.name, "colour": seat.colour}
        if seat.is_person:
            seating.add_seat(sitting, seat.index, user_id=seat.user_id, away_since=sitting.now, **kept)
        elif not seat.left:
            seating.add_seat(sitting, seat.index, level=seat.level, computer_since=sitting.now, **kept)
