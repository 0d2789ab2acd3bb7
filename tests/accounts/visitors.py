"""People who use the site's forms, in this process."""

from django.contrib.auth import get_user
from django.test import Client

from accounts.models import User

PASSWORD = "mango season again"


def as_member(name, **fields):
    client = Client()
    client.force_login(User.objects.create_user(name, password=PASSWORD, **fields))
    return client


def as_guest(name):
    client = Client()
    assert client.post("/accounts/guest/", {"name": name}).status_code == 302
    return client


def sign_in(client, name, password=PASSWORD, **request):
    return client.post("/accounts/login/", {"username": name, "password": password}, **request)


def sign_up(client, name, password=PASSWORD, **fields):
    return client.post("/accounts/signup/", {"username": name, "password": password, **fields})


def who(client):
    """The user whom this browser's session names, or None."""
    user = get_user(client)
    return user if user.is_authenticated else None
