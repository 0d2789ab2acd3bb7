import re

import pytest
from django.test import Client

from accounts.account_forms import MAX_TOKENS, PreferencesForm
from accounts.context import DEFAULT_PREFERENCES
from accounts.models import ApiToken
from tests.accounts.visitors import PASSWORD, as_guest, as_member, sign_in, who

pytestmark = pytest.mark.django_db
NEW_PASSWORD = "ackee and saltfish"


def status_with(token):
    return Client().get("/api/v1/me", headers={"Authorization": f"Bearer {token}"}).status_code


def test_a_guest_renames_themselves_and_the_name_stays_text():
    page = as_guest("Guest 101").post("/accounts/", {"name": "<i>Bev</i>"}, follow=True).text
    assert "&lt;i&gt;Bev" in page and "<i>" not in page


def test_renaming_cannot_turn_a_guest_into_a_member_or_back():
    guest, member = as_guest("Bev"), as_member("Marcus")
    assert "required" in guest.post("/accounts/", {"name": " "}).text
    member.post("/accounts/", {"name": "Other"})
    assert (who(guest).guest_name, who(member).guest_name) == ("Bev", "")


def test_every_preference_is_saved_and_reaches_the_pages():
    client = as_guest("Bev")
    assert set(PreferencesForm().fields) == set(DEFAULT_PREFERENCES)
    client.post("/accounts/", {"theme": "dark", "reduced_motion": "on"})
    client.post("/accounts/", {"theme": "plaid"})
    assert 'data-theme="dark" data-still' in client.get("/").text
    assert who(client).preferences["sound"] is False


@pytest.mark.parametrize("page", ["email", "password", "tokens"])
def test_guests_and_strangers_are_sent_to_sign_in(client, page):
    for visitor in (client, as_guest("Bev")):
        assert visitor.post(f"/accounts/{page}/", {"label": "x"}).url.startswith("/accounts/login/")


def test_changing_the_address_takes_the_password_and_guesses_are_limited():
    client = as_member("Bev")
    client.post("/accounts/email/", {"email": "bev@example.org", "password": PASSWORD})
    pages = [client.post("/accounts/email/", {"email": "x@example.org", "password": "no"}).text for _ in range(11)]
    assert "not your password" in pages[0] and "too many" in pages[-1]
    assert who(client).email == "bev@example.org"


def test_a_new_password_signs_out_only_the_other_devices():
    phone, laptop = as_member("Bev"), Client()
    sign_in(laptop, "Bev")
    phone.post("/accounts/password/", {"password": "wrong", "new_password": NEW_PASSWORD})
    assert who(laptop)
    phone.post("/accounts/password/", {"password": PASSWORD, "new_password": NEW_PASSWORD})
    assert who(phone).check_password(NEW_PASSWORD) and who(laptop) is None


def test_a_token_is_shown_once_kept_as_a_hash_and_revoked_only_by_its_owner():
    client = as_member("Bev")
    token = re.search(r"vrd_[\w-]+", client.post("/accounts/tokens/", {"label": "My bot"}).text)[0]
    assert token not in client.get("/accounts/tokens/").text + str(list(ApiToken.objects.values()))
    revoke = f"/accounts/tokens/{ApiToken.objects.get().pk}/revoke"
    as_member("Marcus").post(revoke)
    assert status_with(token) == 200
    client.post(revoke)
    assert status_with(token) == 401


def test_tokens_are_limited():
    client = as_member("Bev")
    pages = [client.post("/accounts/tokens/", {"label": "bot"}).text for _ in range(MAX_TOKENS + 1)]
    assert "Revoke one first" in pages[-1] and ApiToken.objects.count() == MAX_TOKENS


def test_without_e_mail_the_reset_page_says_to_ask_an_admin(client, mailoutbox):
    as_member("Bev", email="bev@example.org")
    assert "/accounts/reset/" in client.get("/accounts/login/").text
    assert "Ask an admin" in client.post("/accounts/reset/", {"email": "bev@example.org"}).text
    assert mailoutbox == []


def test_a_reset_link_holds_the_public_address_and_works_once(client, settings, mailoutbox):
    settings.EMAIL_CONFIGURED, settings.PUBLIC_URL = True, "https://ludo.example.org"
    old_device = as_member("O'Neil", email="bev@example.org")
    client.post("/accounts/reset/", {"email": "BEV@example.org"})
    assert "O'Neil" in mailoutbox[0].body
    link = re.search(r"https://ludo\.example\.org(\S+)", mailoutbox[0].body)[1]
    client.post(client.get(link).url, {"new_password": NEW_PASSWORD})
    sign_in(client, "O'Neil", NEW_PASSWORD)
    assert who(client) and who(old_device) is None
    assert "has been used" in Client().get(link, follow=True).text


def test_resets_are_limited_and_answer_alike_for_an_unknown_address(client, settings, mailoutbox):
    settings.EMAIL_CONFIGURED = True
    as_member("Bev", email="bev@example.org")
    for email in ("bev@example.org", "nobody@example.org"):
        assert [client.post("/accounts/reset/", {"email": email}).status_code for _ in range(4)] == [302, 302, 302, 200]
    assert len(mailoutbox) == 3
    pages = [client.post("/accounts/reset/", {"email": f"{number}@example.org"}) for number in range(13)]
    assert [page.status_code for page in pages[-2:]] == [302, 200]
