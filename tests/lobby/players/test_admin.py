import httpx
import pytest
from django.contrib.auth.models import Permission
from django.test import Client
from websockets.exceptions import ConnectionClosed

from accounts.models import ApiToken, SiteSettings, User
from games.models import Seat
from lobby.players.models import StandIn
from tests.accounts.visitors import PASSWORD, as_guest, as_member, sign_in, who
from tests.lobby.players.games import members, start
from tests.lobby.players.test_profiles import queries_for

USERS, TOKENS = "/admin/accounts/user/", "/admin/accounts/apitoken/"
NEW_PASSWORD = {"password1": "ackee and saltfish", "password2": "ackee and saltfish", "usable_password": "true"}


@pytest.fixture
def boss(db):
    return as_member("Boss", is_staff=True, is_superuser=True)


def staff_with(*permissions):
    client = as_member("Staff", is_staff=True)
    who(client).user_permissions.set(Permission.objects.filter(codename__in=permissions))
    return client


def act(client, url, action, *rows, **more):
    return client.post(url, {"action": action, "_selected_action": [row.pk for row in rows], **more}, follow=True)


def test_lists_do_not_query_once_a_row(boss):
    ApiToken.issue(who(boss))
    before = [queries_for(boss, url) for url in (USERS, TOKENS)]
    for user in members(*"abcdef"):
        ApiToken.issue(user)
    assert [queries_for(boss, url) for url in (USERS, TOKENS)] == before


def test_search_finds_members_and_guests(boss):
    members("Beverley", "Marcus")
    as_guest("Auntie Bev")
    for query, found in (({}, {"Beverley", "Auntie Bev"}), ({"kind": "guest"}, {"Auntie Bev"})):
        assert {user.name for user in boss.get(USERS, {"q": "bev", **query}).context["cl"].result_list} == found


def test_suspending_shuts_a_user_out_until_restored_but_never_the_admin(boss):
    client = as_member("Bev")
    bev = who(client)
    token = ApiToken.issue(bev)
    assert "cannot do that to Boss" in act(boss, USERS, "suspend", bev, who(boss)).text
    assert who(client) is None and ApiToken.find(token) is None and sign_in(client, "Bev").status_code == 200
    act(boss, USERS, "restore", bev)
    assert sign_in(client, "Bev").status_code == 302 and ApiToken.find(token)


def test_an_admin_adds_and_edits_users_and_sets_a_password(boss):
    assert "already has that name" in boss.post(f"{USERS}add/", {"username": "Bo\u200dss", **NEW_PASSWORD}).text
    boss.post(f"{USERS}add/", {"username": "عائشہ خان", "password1": PASSWORD, "password2": PASSWORD})
    user, guest = User.objects.get(username="عائشہ خان"), who(as_guest("Rude"))
    boss.post(f"{USERS}{user.pk}/change/", {"username": "Aisha Khan", "is_active": "on"})
    boss.post(f"{USERS}{user.pk}/password/", NEW_PASSWORD)
    assert sign_in(Client(), "aisha khan", NEW_PASSWORD["password1"]).status_code == 302
    assert "A guest has no password" in boss.post(f"{USERS}{guest.pk}/password/", NEW_PASSWORD).text
    for name in ("Polite", ""):
        boss.post(f"{USERS}{guest.pk}/change/", {"guest_name": name, "is_active": "on"})
    assert User.objects.get(pk=guest.pk).name == "Polite"


def test_deleting_here_is_the_same_as_deleting_oneself(boss):
    ann, bev, _ = users = members("Ann", "Bev", "Cal")
    start(users)
    assert "Their games stay" in boss.get(f"{USERS}{ann.pk}/delete/").text
    boss.post(f"{USERS}{ann.pk}/delete/", {"post": "yes"})
    act(boss, USERS, "delete_selected", bev, post="yes")
    assert [seat.name for seat in Seat.objects.all()] == ["Former player", "Former player", "Cal"]
    assert StandIn.objects.count() == 2


def test_staff_cannot_raise_their_powers(boss):
    staff, (bev,) = staff_with("change_user", "delete_user"), members("Bev")
    staff.post(f"{USERS}{bev.pk}/change/", {"username": "Beverley", "is_active": "on", "is_superuser": "on"})
    assert not User.objects.get(username="Beverley").is_superuser
    assert staff.post(f"{USERS}{who(boss).pk}/password/", NEW_PASSWORD).status_code == 403
    act(staff, USERS, "suspend", who(boss))
    assert act(staff, USERS, "delete_selected", who(boss), post="yes").status_code == 403 and who(boss)


def test_no_page_shows_a_password_hash(boss):
    for client in (boss, staff_with("view_user")):
        page = client.get(f"{USERS}{who(boss).pk}/change/")
        assert page.status_code == 200 and who(boss).password not in page.text


def test_tokens_can_only_be_revoked(boss):
    secret = ApiToken.issue(who(boss))
    token = ApiToken.find(secret)
    assert {boss.post(url).status_code for url in (f"{TOKENS}add/", f"{TOKENS}{token.pk}/change/")} == {403}
    assert token.digest not in boss.get(f"{TOKENS}{token.pk}/change/").text
    act(boss, TOKENS, "revoke", token)
    assert ApiToken.find(secret) is None


def test_the_site_switches_are_one_form(boss):
    boss.post(boss.get("/admin/accounts/sitesettings/").url, {"guests_allowed": "on"})
    assert list(SiteSettings.objects.values_list("sign_up_open", "guests_allowed")) == [(False, True)]


@pytest.mark.parametrize("deed", ["suspend", "delete_selected", "password"])
def test_a_live_socket_is_closed(site, deed):
    (victim,) = site.programs(f"Socket {deed}")
    script = (
        "from accounts.models import User;"
        f"User.objects.create_superuser('Admin {deed}', password='{PASSWORD}');"
        f"print(User.objects.get(username='Socket {deed}').pk)"
    )
    pk = site.manage("shell", "-v0", "-c", script).strip()
    with httpx.Client(base_url=site.url, trust_env=False) as browser, victim.connect(victim.create()) as socket:

        def post(url, **fields):
            assert browser.post(url, data={"csrfmiddlewaretoken": browser.cookies["csrftoken"], **fields}).is_redirect

        browser.get("/admin/login/")
        post("/admin/login/", username=f"Admin {deed}", password=PASSWORD)
        if deed == "password":
            post(f"{USERS}{pk}/password/", **NEW_PASSWORD)
        else:
            post(USERS, action=deed, _selected_action=pk, post="yes")
        with pytest.raises(ConnectionClosed) as closed:
            for _ in range(5):
                socket.read()
    assert closed.value.rcvd.code == 4401
