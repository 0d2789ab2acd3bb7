import pytest

from games.designer.models import Board, Photo
from tests.accounts.visitors import as_member, who


class Designer:
    """Somebody at the designer's routes, as its scripts use them."""

    def __init__(self, client):
        self.client, self.user = client, who(client)

    def post(self, path, body=None, content_type="application/json"):
        return self.client.post(path, body or {}, content_type, headers={"Accept": "application/json"})

    def start(self, shape="square", theme="classic"):
        answer = self.client.post("/boards/", {"shape": shape, "theme": theme})
        return Board.objects.get(pk=answer.url.rpartition("/")[2])

    def save(self, board, name="Ours", **choices):
        board.refresh_from_db()
        body = {"name": name, "design": board.choices | choices, "revision": board.revision}
        answer = self.post(f"/boards/{board.pk}/save", body)
        board.refresh_from_db()
        return answer

    def send(self, content):
        return self.client.post("/photos/", content, "image/jpeg", headers={"Accept": "application/json"})

    def add_photo(self, content):
        answer = self.send(content)
        assert answer.status_code == 201, answer.content
        return Photo.objects.get(pk=answer.json()["id"])

    def host(self, board, kind="private", **fields):
        code = self.post("/api/v1/tables", {"game": "luddo", "seats": 2, "kind": kind, **fields}).json()["code"]
        self.client.post(f"/t/{code}/board", {"board": board.pk})
        return code

    def picture_at(self, code):
        return self.client.get(f"/api/v1/tables/{code}/board").json()["svg"]


@pytest.fixture
def gran(db):
    return Designer(as_member("Gran"))


@pytest.fixture
def cousin(db):
    return Designer(as_member("Cousin"))
