"""The moments of a review that are worth a look: the turning points, and the moves that could have been better."""

from typing import Any

from games.bots.coach import reason_for
from games.rules import Ludo, Move, State
from games.rules.record import Record

TURNING_POINTS = 5
SMALLEST_SWING = 0.03
COSTLIEST_EACH = 2
SMALLEST_LOSS = 0.005  # below this the estimate cannot tell two moves apart


def with_highlights(record: Record, figures: dict[str, Any]) -> dict[str, Any]:
    actions, slips = figures["actions"], []
    before = record.opening
    for number, (judged, after) in enumerate(zip(actions, record.states(), strict=False)):
        if judged.get("loss", 0) >= SMALLEST_LOSS:
            assert isinstance(record.engine, Ludo)
            played = record.actions[number]["piece"], record.actions[number]["die"]
            slip = {"action": number, "seat": before.turn, "loss": judged["loss"]}
            slips.append(slip | _compare(record.engine, before, played, tuple(judged["best"])))
        before = after
    return figures | {"slips": slips, "costliest": _costliest(slips), "turning_points": _turning_points(figures)}


def _compare(engine: Ludo, state: State, played: Move, best: Move) -> dict[str, Any]:
    def drawn(piece: int, die: int) -> dict[str, int]:
        at = state.pieces[state.turn][piece]
        return {"piece": piece, "die": die, "from": at, "to": engine.mover.end(at, die)}

    reason = reason_for(engine, state, best)
    # Advice that both moves follow does not say why one is better.
    telling = reason not in ("best_chance", reason_for(engine, state, played))
    return {"played": drawn(*played), "better": drawn(*best), "reason": reason if telling else None}


def _costliest(slips: list[dict[str, Any]]) -> list[int]:
    """Each seat's worst, so that one careless player does not fill the list. The dearest comes first."""
    chosen: list[dict[str, Any]] = []
    for slip in sorted(slips, key=lambda slip: -slip["loss"]):
        if sum(other["seat"] == slip["seat"] for other in chosen) < COSTLIEST_EACH:
            chosen.append(slip)
    return [slip["action"] for slip in chosen]


def _turning_points(figures: dict[str, Any]) -> list[dict[str, Any]]:
    """The actions that changed somebody's chance most, in the order played."""
    swings, before = [], figures["start"]
    for number, judged in enumerate(figures["actions"]):
        after = judged["chances"]
        changes = [round(now - was, 4) for was, now in zip(before, after, strict=True)]
        seat = changes.index(max(changes, key=lambda change: (abs(change), change)))
        if abs(changes[seat]) >= SMALLEST_SWING:
            swings.append({"action": number, "seat": seat, "before": before[seat], "after": after[seat]})
        before = after
    largest = sorted(swings, key=lambda swing: -abs(swing["after"] - swing["before"]))[:TURNING_POINTS]
    return sorted(largest, key=lambda swing: swing["action"])
