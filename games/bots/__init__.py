"""Computer players. They see only the public state, and need no Django."""

from .levels import DEFAULT_LEVEL, LEVELS, choose_move

__all__ = ["DEFAULT_LEVEL", "LEVELS", "choose_move"]
