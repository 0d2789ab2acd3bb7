"""The review of a game: what the dice did, and what the players did. docs/computers.md lists the fields."""

from .game import MAX_REVIEWED_ACTIONS, review

__all__ = ["MAX_REVIEWED_ACTIONS", "review"]
