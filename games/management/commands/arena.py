import os
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from games.bots import LEVELS
from games.bots.arena import Match, Outcome, calibration, play_match, wilson_interval
from games.rules import GAMES, RulesError, engine_for
from games.rules.presets import SHIPPED
from games.rules.reading import load_json

PRESETS = {preset.slug: preset for preset in SHIPPED}


class Command(BaseCommand):
    help = "Plays one side at LEVEL against all the others at RIVAL, with seats rotated, and counts first places."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("level", nargs="?", choices=LEVELS, default="hard", help="default: %(default)s")
        parser.add_argument("rival", nargs="?", choices=LEVELS, default="medium", help="default: %(default)s")
        played = parser.add_mutually_exclusive_group()
        played.add_argument("--preset", choices=PRESETS, help="default: luddo")
        played.add_argument("--game", choices=GAMES, help="a game with its default rules")
        parser.add_argument("--rules", default="{}", help="options to change, as JSON: '{\"blocks\": true}'")
        parser.add_argument("--seats", type=int, default=4, help="default: %(default)s")
        parser.add_argument("--games", type=int, default=1000, help="default: %(default)s")
        parser.add_argument("--seed", type=int, default=0, help="default: %(default)s")
        parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1, help="processes; default: one a core")
        parser.add_argument("--calibration", action="store_true", help="compare hard's chances with what happened")

    def handle(self, *args: Any, games: int, jobs: int, **options: Any) -> None:
        if games < 1 or jobs < 1:
            raise CommandError("--games and --jobs must be at least 1")
        match = self._match(options)
        played = play_match(match, games, jobs)
        outcomes = list(tqdm(played, total=games, unit="game", leave=False, disable=not options["verbosity"]))
        self._report(match, outcomes)
        if match.forecasts:
            self.stdout.write(f"\n{'called':>7} {'won':>7} {'margin':>7} {'positions':>10}")
            for count, called, won, margin in calibration(outcomes):
                self.stdout.write(f"{called:7.1%} {won:7.1%} {margin:7.1%} {count:10,}")

    def _match(self, options: dict[str, Any]) -> Match:
        preset = PRESETS[options["preset"] or "luddo"]
        game, rules = (options["game"], {}) if options["game"] else (preset.game, preset.rules)
        try:
            changes = load_json(options["rules"])
        except RulesError as error:
            raise CommandError(f"--rules: {error}") from None
        if not isinstance(changes, dict):
            raise CommandError("--rules must be a JSON object of options")
        rules = {**rules, **changes}
        try:
            engine_for(game, options["seats"], rules)
        except RulesError as error:
            raise CommandError(str(error)) from None
        if options["calibration"] and game == "snakes":
            raise CommandError("--calibration is for Ludo: in Snakes & Ladders the chances are exact")
        level, rival = options["level"], options["rival"]
        return Match(game, options["seats"], rules, level, rival, options["seed"], options["calibration"])

    def _report(self, match: Match, outcomes: list[Outcome]) -> None:
        games, wins = len(outcomes), sum(outcome.won for outcome in outcomes)
        sides = engine_for(match.game, match.seats, match.rules).side_count
        low, high = wilson_interval(wins, games)
        self.stdout.write(f"{match.level} against {sides - 1} {match.rival}: first in {wins:,} of {games:,} games")
        self.stdout.write(f"{wins / games:.1%} (95% interval {low:.1%} to {high:.1%}); an equal gets {1 / sides:.1%}")
        self.stdout.write(f"{sum(outcome.throws for outcome in outcomes) / games:.0f} throws to the first place")
        if choices := sum(outcome.choices for outcome in outcomes):
            mean = sum(outcome.seconds for outcome in outcomes) / choices
            slowest = max(outcome.slowest for outcome in outcomes)
            self.stdout.write(f"CPU for a choice by {match.level}: {mean * 1e3:.2f} ms, at most {slowest * 1e3:.1f} ms")
