import os
import subprocess
import sys

import pytest

from tests.servers import ROOT


@pytest.mark.parametrize(
    ("query", "sent"),
    [("", "-c idle_in_transaction_session_timeout=10s"), ("?options=", ""), ("?options=-c%20jit%3Doff", "-c jit=off")],
)
def test_the_database_url_may_replace_or_drop_our_start_up_options(query, sent):
    program = "from config import settings; print(settings.DATABASES['default']['OPTIONS'].get('options', ''))"
    env = os.environ | {"DATABASE_URL": f"postgres://veranda@127.0.0.1/veranda{query}"}
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, env=env, text=True).strip() == sent
