"""A worker that includes this module has a review job that never ends."""

import os
import time
from pathlib import Path

from config.jobs import JOBS


def review_for_ever():
    with (Path(os.environ["STACK_DIR"]) / "reviews").open("a") as begun:
        begun.write("begun\n")
    time.sleep(3600)


if "STACK_DIR" in os.environ:
    JOBS["review"] = (review_for_ever, JOBS["review"][1])
