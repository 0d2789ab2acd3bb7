"""Holds back the garbage collector while the code loads, when it has much to walk and next to nothing to find."""

import gc

USUAL_THRESHOLDS = gc.get_threshold()


def begin() -> None:
    gc.set_threshold(100_000)


def finish() -> None:
    """For a process that will run for long. A full collection stops every table, so it must not walk the code too."""
    gc.freeze()
    gc.set_threshold(*USUAL_THRESHOLDS)
