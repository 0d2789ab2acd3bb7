"""The real settings, with a data folder that is thrown away and a cheap password hash."""

import atexit
import os
import shutil
import tempfile

from config import startup

startup.begin()
_data = tempfile.mkdtemp(prefix="veranda-tests-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)
os.environ["VERANDA_DATA"] = _data
# Tests empty the cache, so they must never meet the Redis or the database of a real site.
os.environ.pop("REDIS_URL", None)
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, as in real use: threads lock an in-memory database differently.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
else:
    DATABASES["default"]["OPTIONS"].pop("options", None)  # each test is one transaction, however long it idles
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
