"""Names and other short texts, in any script."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_NAME_LENGTH = 30
JOINERS = "\u200c\u200d"  # Persian, Indic scripts and emoji need these two invisible characters
BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
# With these in it, a name could look exactly like somebody else's.
UNSEEN = re.compile(f"[{JOINERS}{BLANK_LETTERS}\u034f\ufe00-\ufe0f\U000e0100-\U000e01ef]")


def tidy(text: str) -> str:
    """One line, without control characters or marks that would reorder the text around it."""
    kept = (
        char
        for char in " ".join(text.split())
        if char in JOINERS or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


def name_key(name: str) -> str:
    """The same for two names that differ only in case, spacing or how they were typed."""
    return tidy(unicodedata.normalize("NFKC", UNSEEN.sub("", tidy(name))).casefold())


def validate_name(name: str) -> None:
    if not any(unicodedata.category(char)[0] in "LNS" and char not in BLANK_LETTERS for char in name):
        raise ValidationError(_("A name needs at least one letter or digit."), code="blank")
    if len(name) > MAX_NAME_LENGTH:
        raise ValidationError(_("A name is at most %d characters long.") % MAX_NAME_LENGTH, code="long")
