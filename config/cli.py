"""`manage.py`, and the `veranda` command."""

import os
import sys

from config import startup


def main() -> None:
    startup.begin()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    from django.core.management import execute_from_command_line

    execute_from_command_line(sys.argv)
