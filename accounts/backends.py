from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from accounts.limits import Limit, address_of
from accounts.names import name_key
from accounts.refusals import Refusal

# A name is limited from each address, so that a stranger's guesses do not lock its owner out.
WRONG_PASSWORDS_FOR_NAME = Limit("wrong-passwords-name", 10, 900)
WRONG_PASSWORDS_FROM_ADDRESS = Limit("wrong-passwords-address", 100, 900)


class LimitedBackend(ModelBackend):
    """Limits wrong passwords on every sign-in form, the admin's too."""

    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **kwargs: Any
    ) -> Any:
        if request is None:
            return super().authenticate(request, username, password, **kwargs)
        address = address_of(request)
        limits = {WRONG_PASSWORDS_FOR_NAME: (name_key(username or ""), address), WRONG_PASSWORDS_FROM_ADDRESS: address}
        try:
            for limit, who in limits.items():
                limit.check(who)
            user = super().authenticate(request, username, password, **kwargs)
            if user is None:
                for limit, who in limits.items():
                    limit.spend(who)
        except Refusal as refusal:
            raise ValidationError(refusal.message, code=refusal.code) from None
        return user
