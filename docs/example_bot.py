"""Plays a game of Quick Luddo against the computer: python example_bot.py http://127.0.0.1:8000 TOKEN"""

import json
import secrets
import sys

import httpx
from websockets.sync.client import connect


def play(site: str, token: str) -> None:
    headers = {"Authorization": f"Bearer {token}"}
    api = httpx.Client(base_url=f"{site}/api/v1", headers=headers)
    wanted = {"game": "luddo", "preset": "quick-luddo", "seats": 2, "kind": "private"}
    code = api.post("/tables", json=wanted).raise_for_status().json()["code"]
    print(f"Watch at {site}/t/{code}")

    with connect(f"{site.replace('http', 'ws', 1)}/ws/v1/tables/{code}", additional_headers=headers) as socket:
        table = json.loads(socket.recv())
        api.post(f"/tables/{code}/start", json={"salt": secrets.token_urlsafe()}).raise_for_status()
        while table["status"] in ("waiting", "playing"):
            message = json.loads(socket.recv())
            if message["type"] == "ping":
                socket.send(json.dumps({"type": "pong"}))
            elif message["type"] in ("table", "update") and message["version"] > table["version"]:
                table |= message
                if table["status"] == "playing" and table["state"]["turn"] == table["you"]:
                    socket.send(json.dumps({**choose(table["prospects"]["choices"]), "seq": table["seq"]}))
    print("Places:", [table["seats"][seat]["name"] for seat in table["state"]["places"]])


def choose(choices: list[dict[str, int]]) -> dict[str, object]:
    """Captures if it can, and otherwise pushes the piece in front."""
    if not choices:
        return {"type": "roll"}
    best = max(choices, key=lambda choice: (bool(choice["captures"]), choice["to"]))
    return {"type": "move", "piece": best["piece"], "die": best["die"]}


if __name__ == "__main__":
    play(*sys.argv[1:])
