import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from games.models import Table
from games.replays import uploads
from games.replays.models import Upload
from games.rules.record import MAX_ACTIONS
from tests.records import NAMES, path_of, saved

pytestmark = pytest.mark.django_db

BARE = {"format": 1, "game": "luddo", "seats": 2, "actions": [{"roll": [6]}]}


def send(client, content):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return client.post("/records/", {"record": SimpleUploadedFile("game.json", content)})


def script_after(client, content):
    response = send(client, content)
    assert response.status_code == 302, response.context["problem"]
    return client.get(f"{response.url}/script").json()


@pytest.mark.parametrize("name", NAMES)
def test_every_saved_game_opens_and_makes_no_table(client, name):
    url, record = send(client, path_of(name).read_bytes()).url, saved(name)
    script = client.get(f"{url}/script").json()
    assert [script[field] for field in ("names", "colours", "proof")] == [
        record[field] for field in ("players", "colours", "proof")
    ]
    assert [step["by"] for step in script["steps"]] == [action["by"] for action in record["actions"]]
    assert len(client.get(f"{url}/board").json()["seats"]) == record["seats"]
    assert "counts for nothing" in client.get(url).text
    assert not Table.objects.exists()


def test_how_a_file_was_saved_makes_no_difference(client):
    from_notepad = json.dumps(saved("snakes"), indent=2, ensure_ascii=False).replace("\n", "\r\n").encode("utf-16")
    assert script_after(client, from_notepad) == script_after(client, path_of("snakes").read_bytes())


def test_a_record_may_begin_from_a_position(client):
    script = script_after(client, BARE | {"start": [[5, -1, -1, -1], [9, 9, -1, -1]], "first": 1})
    assert (script["position"]["pieces"][1], script["steps"][0]["seat"]) == ([9, 9, -1, -1], 1)


@pytest.mark.parametrize(
    ("players", "names"),
    [
        (None, ["Player 1", "Player 2"]),
        ("ab", ["Player 1", "Player 2"]),
        ([{"a": 1}, "Nia", "extra"], ["Player 1", "Nia"]),
        (["<b>Bev</b>", "a\0\ud800\u202e\nb"], ["<b>Bev</b>", "a b"]),
        (["x" * 999], ["x" * 30, "Player 2"]),
    ],
)
def test_names_become_one_short_line_of_text(client, players, names):
    assert script_after(client, BARE | {"players": players})["names"] == names


@pytest.mark.parametrize("colours", [["red", "red"], ["red", "unseen"], [[], {}], ["blue"], "red"])
def test_colours_that_we_lack_give_way_to_ours(client, colours):
    assert script_after(client, BARE | {"colours": colours})["colours"] == ["red", "green"]


def test_a_file_cannot_tell_its_own_story(client):
    boast = {"roll": [3], "by": ["me"], "sent": [[1, 0]], "jump": [1, 2]}
    [step] = script_after(client, BARE | {"actions": [boast]})["steps"]
    assert not {"by", "sent", "jump"} & set(step)


@pytest.mark.parametrize(
    ("content", "status", "cause"),
    [
        (b"", 400, "the file is empty"),
        (b"\x89PNG\r\n\x1a\n", 400, "not valid JSON"),
        (b"[" * 100_000, 400, "nested more than 16 deep"),
        (BARE | {"actions": [{"roll": [2]}, {"roll": [7]}]}, 400, "action 1: a die shows 1 to 6, not 7"),
        (saved("snakes") | {"proof": saved("luddo")["proof"] | {"secret": "0" * 64}}, 400, "does not match"),
        (b" " * (uploads.MAX_BYTES + 1), 413, "at most 8 MB"),
        (b" " * (uploads.MAX_BYTES + 10_000), 413, "at most 8 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(client, content, status, cause):
    response = send(client, content)
    assert (response.status_code, cause in response.text, Upload.objects.count()) == (status, True, 0)


def test_the_longest_game_fits_the_limit():
    longest = {"piece": 0, "die": 6, "at": 9_999_999_999_999, "by": "computer"}
    assert len(json.dumps(saved("luddo") | {"actions": [longest] * MAX_ACTIONS})) < uploads.MAX_BYTES


def test_the_form_needs_a_file_and_its_token(client):
    assert "Choose a file first" in client.post("/records/").text
    assert send(Client(enforce_csrf_checks=True), BARE).status_code == 403


def test_uploads_are_limited_in_rate(client):
    assert [send(client, b"?").status_code for _ in range(31)] == [400] * 30 + [429]


def test_uploads_are_limited_in_number(client, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_KEPT", 1)
    assert [send(client, BARE).status_code for _ in range(2)] == [302, 429]


def test_a_link_that_has_run_out_offers_the_form(client):
    response = client.get("/records/gone")
    assert (response.status_code, "Open its file again" in response.text) == (404, True)
