"""The codes that lead to a table."""

import secrets
import unicodedata

LINK_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"
LINK_LENGTH = 20  # 100 bits
# No two of these rhyme when read across a room (B, D, P, V), or look alike on a TV (O and 0, S and 5).
JOIN_ALPHABET = "ACFHLMQRSUWXY3479"
JOIN_LENGTH = 6


def new_link_code() -> str:
    return "".join(secrets.choice(LINK_ALPHABET) for _ in range(LINK_LENGTH))


def new_join_code() -> str:
    return "".join(secrets.choice(JOIN_ALPHABET) for _ in range(JOIN_LENGTH))


def read_join_code(typed: str) -> str:
    """A code as it was meant, whatever its case, spaces or dashes."""
    letters = "".join(char for char in unicodedata.normalize("NFKC", typed) if char.isalnum())
    return letters.upper().replace("5", "S")


def same_key(offered: str, key: str) -> bool:
    """In constant time, whatever was offered."""
    return secrets.compare_digest(offered.encode(errors="replace"), key.encode())
