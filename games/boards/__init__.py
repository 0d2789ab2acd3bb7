"""Board geometry and drawing, defined once for the table, the replay, the designer and print."""

from .view import board_view

__all__ = ["board_view"]
