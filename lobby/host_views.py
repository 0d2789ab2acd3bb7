"""The host's form: for a new table, and for changing one in its waiting room."""

from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.api import caller
from accounts.limits import address_of
from accounts.models import SiteSettings, User
from accounts.refusals import Refusal
from games import links, play
from games.api.common import caller_id, change_for, screen_key
from games.designer.tables import starting_point
from games.models import Kind
from games.play import hosting, seating
from games.rules import default_rules
from games.views import look_or_404
from lobby import presets, rule_fields, tables
from lobby.api import ESTIMATES, describe_preset
from lobby.forms import TableForm, clock_text
from lobby.length import likely_length
from lobby.views import player_for


@never_cache
def new_table(request: HttpRequest) -> HttpResponse:
    user = caller(request)
    if user is None and not SiteSettings.current().guests_allowed:
        return redirect_to_login(request.get_full_path())
    clocks = {kind: tables.usual_clock(kind) for kind in Kind.values}
    kind = request.GET["kind"] if request.GET.get("kind") in clocks else Kind.PRIVATE.value
    design_id = request.GET.get("design", "")
    initial = _suggested_game(user, request.GET.get("preset"), design_id)
    initial |= {"kind": kind, "clock": clock_text(clocks[kind])}
    form = TableForm(request.POST or None, user, initial, [*clocks.values()])
    if form.is_valid():
        kind = form.cleaned_data["kind"]
        try:
            host = player_for(request, form.cleaned_data["name"])
            hints = form.cleaned_data["hints"] and kind != Kind.PUBLIC
            setup = _keep(form, host) if kind != Kind.PUBLIC else form.setup
            table = tables.create(host, kind, setup, form.turn_seconds(clocks[kind]), hints=hints, design_id=design_id)
            return redirect(links.screen_path(table) if kind == Kind.PARTY else table)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
    return _form_page(request, form, clocks={kind: clock_text(seconds) for kind, seconds in clocks.items()})


@never_cache
def change_table(request: HttpRequest, code: str) -> HttpResponse:
    sitting, user, key = look_or_404(code), caller(request), screen_key(request)
    table = sitting.table
    back = links.screen_path(table) if hosting.is_screen(table, key) else table.get_absolute_url()

    def require_right(sitting: play.Sitting) -> None:
        hosting.require_host(sitting, caller_id(request), key)
        hosting.require_own_table(sitting)
        seating.require_waiting(sitting)

    try:
        require_right(sitting)
    except Refusal as refusal:
        context = {"title": table.title, "message": refusal.message, "table": table}
        return render(request, "error.html", context, status=403)
    initial = {
        "kind": table.kind,
        "preset": table.preset_slug if presets.offered_to(user).filter(slug=table.preset_slug).exists() else "",
        "game": table.game,
        "seats": table.seat_count,
        "clock": clock_text(table.turn_seconds),
        "hints": table.hints,
    }
    initial |= rule_fields.initial_rules(table.game, table.rules)
    form = TableForm(request.POST or None, user, initial, [table.turn_seconds])
    form.fields["kind"].disabled = True
    if form.is_valid():

        def step(fresh: play.Sitting) -> None:
            require_right(fresh)
            tables.set_up_again(fresh, setup)
            hosting.set_clock(fresh, form.turn_seconds(table.turn_seconds))
            fresh.table.hints = form.cleaned_data["hints"]

        try:
            setup = _keep(form, user)
            change_for(request, code, step)
            return redirect(back)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
    return _form_page(request, form, table=table, back=back)


@require_POST
def check_form(request: HttpRequest) -> JsonResponse:
    """What the form as it stands would play: how long it is likely to last, or what is wrong with it."""
    form = TableForm(request.POST, caller(request), {}, [])
    if not form.is_valid():
        return JsonResponse({"errors": {name: list(errors) for name, errors in form.errors.items()}})
    try:
        ESTIMATES.spend(caller_id(request) or address_of(request))
    except Refusal as refusal:
        return JsonResponse({"code": refusal.code, "message": refusal.message}, status=refusal.status)
    return JsonResponse({"errors": {}, "minutes": likely_length(form.setup.engine).minutes})


def _suggested_game(user: User | None, slug: str | None, design_id: str) -> dict[str, Any]:
    """The form's first values: what suits the host's own board, else the preset asked for, else the first."""
    offered = presets.offered_to(user)
    suited = starting_point(user, design_id) if design_id else None
    game, seats, changes = suited or ("luddo", 4, {})
    preset = (
        offered.filter(game=game).first() if suited else next((p for p in offered if p.slug == slug), offered.first())
    )
    game, rules = (preset.game, preset.all_rules()) if preset else (game, default_rules(game))
    return {"preset": preset and preset.slug, "game": game, "seats": seats} | rule_fields.initial_rules(
        game, rules | changes
    )


def _keep(form: TableForm, user: User | None) -> presets.Setup:
    """Saves the rules as the host's own if they named them. The table then goes by that name."""
    setup = form.setup
    if not (user and form.cleaned_data["save_as"]):
        return setup
    preset = presets.save_own(user, form.cleaned_data["save_as"], setup.game, setup.engine.rules())
    return presets.resolve(setup.game, setup.engine.seats, preset)


def _form_page(request: HttpRequest, form: TableForm, **context: Any) -> HttpResponse:
    offered = [describe_preset(preset) for preset in presets.offered_to(caller(request))]
    for preset in offered:
        preset["fields"] = rule_fields.initial_rules(preset["game"], preset.pop("rules"))
    choices = {"presets": offered, "clocks": context.pop("clocks", {})}
    return render(request, "lobby/host_form.html", {"form": form, "choices": choices, **context})
