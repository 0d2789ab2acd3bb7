import pytest

from games import play
from games.models import Table
from games.play import turns

SHORT = {"pieces": 2, "start_out": 2}


@pytest.fixture
def game(person):
    """Makes a table at which Bev times out against a computer, and takes it as far as asked."""
    bev = person("Bev")

    def make(until="finished", **fields):
        code = bev.create(**{"seats": 2, "rules": SHORT, **fields})["code"]

        def advance(sitting):
            while sitting.table.is_live and (until == "finished" or sitting.table.seq < 20):
                turns.act_for(sitting, "timeout" if sitting.on_turn.user_id else "computer")
            if until == "abandoned":
                turns.abandon(sitting)

        if until == "closed":
            play.change(code, turns.abandon)
        elif until != "waiting":
            assert bev.post(f"/tables/{code}/start", salt="pepper").status_code == 200
            play.change(code, advance)
        return Table.objects.get(code=code)

    return make
