"""The way from a table's admin pages to the viewer."""

from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.models import Table


def replay_link(table: Table) -> str:
    if table.state is None:
        return format_html("{}", _("Not started"))
    words = _("Replay so far") if table.is_live else _("Replay and review")
    return format_html('<a href="{}">{}</a>', reverse("admin_replay", args=[table.code]), words)
