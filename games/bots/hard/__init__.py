"""The `hard` level: a learned estimate of winning chances, and a search over the held rolls and the next throw."""

from .search import choose

__all__ = ["choose"]
