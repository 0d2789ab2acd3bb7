from collections.abc import Callable
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.models import User

View = Callable[[HttpRequest], HttpResponse]


def came_as_guest(request: HttpRequest | None) -> User | None:
    """The guest who sent this request, even once it has signed in as somebody else."""
    guest_id = getattr(request, "guest_id", None)
    return User.objects.exclude(guest_name="").filter(pk=guest_id).first() if guest_id else None


def note_activity(get_response: View) -> View:
    """Once a day, notes that a user still comes and renews their session, which is all that a guest has."""

    def middleware(request: HttpRequest) -> HttpResponse:
        user, now = request.user, timezone.now()
        if isinstance(user, User) and user.is_guest:
            request.guest_id = user.pk  # type: ignore[attr-defined]
        if isinstance(user, User) and now - user.last_seen > timedelta(days=1):
            User.objects.filter(pk=user.pk).update(last_seen=now)
            request.session.modified = True
        return get_response(request)

    return middleware
