"""Who is at the other end of a socket."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest
from django.http.cookie import parse_cookie

from accounts.models import ApiToken, User
from accounts.refusals import Refusal


@dataclass(frozen=True)
class Caller:
    user_id: int | None = None
    name: str = ""
    credential: str = field(default="", repr=False)  # names the session or token, for `end_sockets`


def session_credential(session_key: str) -> str:
    return f"session:{hashlib.sha256(session_key.encode()).hexdigest()}"


def token_credential(token: ApiToken) -> str:
    return f"token:{token.digest}"


def identify(headers: Mapping[str, str]) -> Caller:
    """The caller named by a handshake's headers, whose names are in lower case."""
    scheme, _, secret = headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        token = ApiToken.find(secret.strip())
        if token is None:
            raise Refusal("sign_in", "That token is not valid.", 401)
        return Caller(token.user_id, token.user.name, token_credential(token))
    session_key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
    if not session_key:
        return Caller()
    if not _is_own_origin(headers):
        raise Refusal("origin", "Another site may not use this site's cookies.", 403)
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    user = auth.get_user(request)
    return Caller(user.pk, user.name, session_credential(session_key)) if isinstance(user, User) else Caller()


def _is_own_origin(headers: Mapping[str, str]) -> bool:
    origin = headers.get("origin")
    if origin is None:  # browsers always send one
        return True
    try:
        return origin == settings.PUBLIC_URL or urlsplit(origin).netloc == headers.get("host")
    except ValueError:
        return False
