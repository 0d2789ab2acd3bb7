"""Clearing away what nobody will miss."""

from django.core.management import call_command

from games.models import Outage, Status, Table
from games.time import DAY, now_ms


def clear_leftovers() -> None:
    now = now_ms()
    never_started = Table.objects.filter(status=Status.ABANDONED, state__isnull=True, ended_at__lt=now - DAY)
    Table.objects.filter(pk__in=list(never_started.values_list("pk", flat=True)[:2000])).delete()
    Outage.objects.filter(ended_at__lt=now - 31 * DAY).delete()
    call_command("clearsessions")
