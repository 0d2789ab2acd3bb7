"""A socket does not notice that its sign-in has ended, so it is told."""

from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.callers import session_credential, token_credential
from accounts.messaging import end_sockets
from accounts.models import ApiToken, User


@receiver(user_logged_out)
def signed_out(request: HttpRequest, user: User | None, **_: Any) -> None:
    if user and request.session.session_key:
        end_sockets(user.pk, session_credential(request.session.session_key))


@receiver(post_delete, sender=ApiToken)
def token_revoked(instance: ApiToken, **_: Any) -> None:
    end_sockets(instance.user_id, token_credential(instance))


@receiver(post_save, sender=User)
def suspended_or_given_a_password(instance: User, created: bool, **_: Any) -> None:
    # Django holds a new password in `_password` until the save is over.
    if not created and (not instance.is_active or getattr(instance, "_password", None) is not None):
        end_sockets(instance.pk)


@receiver(post_delete, sender=User)
def deleted(instance: User, **_: Any) -> None:
    end_sockets(instance.pk)
