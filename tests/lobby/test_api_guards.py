"""What the API keeps from whom, and odd input."""

from games import play
from games.play import hosting
from tests.conftest import ApiClient


def test_a_partys_leader_never_gets_the_screens_key_and_can_be_removed(person):
    host, leader = person("Host"), person("First phone")
    route = f"/tables/{host.create(kind='party')['code']}"
    assert leader.post(f"{route}/join").json()["can_host"]
    assert "/screen/" in host.get(f"{route}/invitation").json()["screen_url"]
    assert leader.get(f"{route}/invitation").json()["screen_url"] is None
    host.post(f"{route}/seats/0/remove")
    assert leader.post(f"{route}/join").json()["code"] == "removed"


def test_the_rematch_of_a_public_game_is_only_for_its_players(person):
    ann = person("Ann")
    code = ann.create(kind="public")["code"]
    ann.post(f"/tables/{code}/start")
    play.change(code, hosting.close)
    rematch = ann.post(f"/tables/{code}/rematch").json()["code"]
    seen = ApiClient().get(f"/tables/{code}")
    assert (seen.json()["rematch_made"], rematch in seen.text) == (True, False)


def test_one_guests_wrong_codes_do_not_lock_out_the_room_but_many_guests_cannot_guess_on(person):
    host = person("Host")
    right = f"/join-codes/{host.create()['join_code']}"
    for number in range(5):
        assert host.get(right).status_code == 200
        guesser = person(f"Guesser {number}")
        assert [guesser.get("/join-codes/wrong").status_code for _ in range(61)] == [404] * 60 + [429]
    assert host.get(right).status_code == 429


def test_half_a_character_is_just_a_wrong_key(person):
    host = person("Host")
    route = f"/tables/{host.create()['code']}"
    host.post(f"{route}/seats/0/link")
    assert person("Other").post(f"{route}/claim", key="\ud800").json()["code"] == "link_used"


def test_a_wrong_method_is_refused_like_anything_else(person):
    answer = person("Ann").get("/quick-play")
    assert (answer.status_code, answer.json()) == (405, {"code": "wrong_method", "message": "This route takes POST."})
