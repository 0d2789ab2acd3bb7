import pytest
from django.contrib.auth.models import Permission
from django.urls import reverse

from accounts.models import User
from games.models import Table
from games.replays import feeds
from games.replays.admin import replay_link


def staff(client, *permissions):
    user = User.objects.create_user("Keeper", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=permissions))
    client.force_login(user)
    return client


@pytest.mark.parametrize(
    ("stage", "status", "words"),
    [
        ("finished", 200, "Check the dice"),
        ("abandoned", 200, "Abandoned."),
        ("playing", 409, "This game is not over"),
        ("waiting", 409, "This game is not over"),
        ("closed", 404, "nothing to replay"),
    ],
)
def test_the_link_opens_the_replay_of_an_ended_game(game, client, stage, status, words):
    response = client.get(reverse("replay", args=[game(stage).code]))
    assert (response.status_code, words in response.text) == (status, True)


@pytest.mark.parametrize("part", ["", "/script", "/review"])
def test_only_the_link_leads_there(game, client, part):
    table = game("abandoned")
    assert [client.get(f"/t/{guess}/replay{part}").status_code for guess in (table.join_code, table.pk)] == [404, 404]


def test_the_script_says_who_acted_and_ends_where_the_table_did(game, client):
    table = game()
    script = client.get(f"/t/{table.code}/replay/script").json()
    assert {(step["seat"], step["by"]) for step in script["steps"]} == {(0, "timeout"), (1, "computer")}
    assert len(script["steps"]) == table.seq
    assert (script["steps"][-1]["position"]["pieces"], script["places"]) == (
        table.state["pieces"],
        table.state["places"],
    )


def test_an_abandoned_game_reveals_its_secret(game, client):
    table = game("abandoned")
    proof = client.get(f"/t/{table.code}/replay/script").json()["proof"]
    assert proof == {"commitment": table.commitment, "secret": table.secret, "salt": "pepper|"}


def test_a_false_proof_still_reaches_the_browser_to_be_judged(game, client):
    table = game("abandoned")
    Table.objects.update(secret="00" * 32)
    assert client.get(f"/t/{table.code}/replay/script").json()["proof"]["secret"] == "00" * 32


def test_long_games_are_rationed(game, client, monkeypatch):
    monkeypatch.setattr(feeds, "LONG_ACTIONS", 10)
    url = f"/t/{game('abandoned').code}/replay/script"
    assert [client.get(url).status_code for _ in range(11)] == [200] * 10 + [429]


def test_an_admin_watches_a_running_game_without_its_secret(game, client):
    table = game("playing")
    page = staff(client, "view_table").get(reverse("admin_replay", args=[table.code]))
    script = client.get(page.context["source"]["script"])
    assert "admin/base.html" in [template.name for template in page.templates]
    assert (len(script.json()["steps"]), script.json()["proof"]) == (20, None)
    assert table.secret not in page.text + script.text


def test_the_admins_viewer_needs_the_permission(game, client):
    url = reverse("admin_replay", args=[game("playing").code])
    assert client.get(url).url.startswith(reverse("admin:login"))
    assert staff(client).get(url).status_code == 403


def test_the_admins_link(game):
    table = game("playing")
    assert replay_link(table) == f'<a href="/admin/replay/{table.code}">Replay so far</a>'
    assert replay_link(game("waiting")) == "Not started"
