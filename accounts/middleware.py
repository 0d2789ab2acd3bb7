from collections.abc import Callable
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.models import User

View = Callable[[HttpRequest], HttpResponse]


def note_activity(get_response: View) -> View:
    """Once a day, notes that a user still comes and renews their session, which is all that a guest has."""

    def middleware(request: HttpRequest) -> HttpResponse:
        user, now = request.user, timezone.now()
        if isinstance(user, User) and now - user.last_seen > timedelta(days=1):
            User.objects.filter(pk=user.pk).update(last_seen=now)
            request.session.modified = True
        return get_response(request)

    return middleware
