"""The only code that changes a table.

`change(code, step)` loads a `Sitting`, lets `step` alter it, commits it if nobody else got there first, and then tells
every socket. The steps are in `turns`, `seating`, `hosting`, `presence` and `clocks`.
"""

from .changes import change, look, open_table
from .sitting import Sitting

__all__ = ["Sitting", "change", "look", "open_table"]
