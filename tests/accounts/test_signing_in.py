import pytest
from django.test import Client

from accounts.models import SiteSettings, User
from tests.accounts.visitors import PASSWORD, as_guest, as_member, sign_in, sign_up, who

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "name", ["Bev", "عائشہ", "प्रिया", "美玲", "می\u200cنا", "👩\u200d🍳", "O'Neil / Jr", "ﷺﷺ", "D´Arcy"]
)
def test_a_name_in_any_script_signs_up_out_and_in(client, name):
    sign_up(client, name)
    assert who(client).name == name
    client.post("/accounts/logout/")
    assert who(client) is None
    sign_in(client, name)
    assert who(client).name == name


@pytest.mark.parametrize("twin", ["bev", " BEV ", "Ｂｅｖ", "Be\u200dv", "Bev\ufe0f", "Bev\u3164", "\u202eBev"])
def test_a_name_that_looks_like_a_taken_one_is_refused(client, twin):
    as_member("Bev")
    assert "Somebody already has that name" in sign_up(client, twin).text
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    ("name", "password", "cause"),
    [
        ("...", PASSWORD, "at least one letter"),
        ("\u3164", PASSWORD, "at least one letter"),
        ("x" * 31, PASSWORD, "at most 30"),
        ("Bev", "short", "too short"),
        ("Bev", "password123", "too common"),
    ],
)
def test_a_bad_sign_up_names_its_cause(client, name, password, cause):
    assert cause in sign_up(client, name, password).text
    assert not User.objects.exists()


def test_a_guest_who_signs_up_is_the_same_user():
    client = as_guest("Bev")
    guest = who(client)
    sign_up(client, "Beverley")
    assert (who(client).pk, who(client).name, who(client).is_guest) == (guest.pk, "Beverley", False)
    assert who(client).signed_up_at > guest.date_joined


def test_fifty_guests_on_one_address_get_in_and_may_share_a_name():
    assert len({who(as_guest("Cousin")).pk for _ in range(50)}) == 50


def test_a_flood_of_guests_is_refused():
    answers = [Client().post("/accounts/guest/", {"name": "Flood"}) for _ in range(121)]
    assert "too many" in answers[-1].text
    assert User.objects.count() == 120


def test_a_flood_of_sign_ups_is_refused():
    answers = [sign_up(Client(), f"Flood {number}") for number in range(61)]
    assert "too many" in answers[-1].text
    assert User.objects.count() == 60


@pytest.mark.parametrize("page", ["/accounts/login/", "/admin/login/"])
def test_ten_wrong_passwords_stop_that_address_but_not_the_owner_elsewhere(client, page):
    as_member("Bev", is_staff=True)
    for name in ["Bev", "bev"] * 5:
        client.post(page, {"username": name, "password": "wrong"})
    assert "Try again in 15 minutes" in client.post(page, {"username": "Bev", "password": PASSWORD}).text
    assert who(client) is None
    sign_in(client, "Bev", REMOTE_ADDR="192.0.2.7")
    assert who(client).name == "Bev"


def test_one_address_cannot_try_name_after_name(client):
    for number in range(100):
        sign_in(client, f"name {number}")
    assert "too many" in sign_in(client, "another").text


@pytest.mark.parametrize(("wanted", "reached"), [("/new", "/new"), ("//example.org", "/"), ("sign_out", "/")])
def test_next_stays_on_this_site(wanted, reached):
    assert sign_up(Client(), "Bev", next=wanted).url == reached
    assert Client().post("/accounts/guest/", {"name": "Bev", "next": wanted}).url == reached


def test_the_switches_close_sign_up_and_turn_away_guests(client):
    SiteSettings.objects.create(sign_up_open=False, guests_allowed=False)
    assert "Sign-up is closed" in sign_up(client, "Bev").text
    assert "people with an account" in client.post("/accounts/guest/", {"name": "Bev"}).text
    assert not User.objects.exists()
