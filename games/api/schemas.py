"""The shapes of requests and answers, for validation and the OpenAPI document."""

from typing import Annotated, Any, Literal

from ninja import Field, Schema

from games.models import MAX_TURN_SECONDS
from games.rules.dice import SALT_PATTERN

GameName = Literal["luddo", "ludi", "snakes"]
KindName = Literal["public", "private", "party"]
ColourName = Literal["red", "green", "yellow", "blue", "purple", "orange"]
LevelName = Literal["easy", "medium", "hard"]
Whole = Annotated[int, Field(strict=True)]
Switch = Annotated[bool, Field(strict=True)]
TurnSeconds = Annotated[int, Field(strict=True, ge=1, le=MAX_TURN_SECONDS)]


class Salt(Schema):
    salt: Annotated[str, Field(pattern=f"^{SALT_PATTERN.pattern}$")] | None = None


class Seat(Schema):
    name: str
    control: Literal["player", "computer"]
    away: bool
    colour: ColourName
    level: LevelName | None
    left: bool
    timeouts: int


class State(Schema):
    phase: Literal["opening", "roll", "move", "over"]
    turn: int | None
    rolls: list[int]
    moves: list[list[int]]
    pieces: list[list[int]]
    places: list[int]


class Table(Schema):
    """Its main fields. docs/api.md lists the rest."""

    code: str
    join_code: str
    game: GameName
    title: str
    kind: KindName
    rules: dict[str, Any]
    status: Literal["waiting", "playing", "finished", "abandoned"]
    turn_seconds: int | None
    commitment: str
    salt: str | None
    paused_until: int | None
    starts_at: int | None
    locked: bool
    you: int | None
    can_host: bool
    seats: list[Seat | None]
    state: State | None
    seq: int
    version: int
    deadline: int | None
    now: int
