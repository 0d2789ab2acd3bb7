"""The review of a game: what the dice did, and what the players did. docs/computers.md lists the fields."""

from .game import review

__all__ = ["review"]
