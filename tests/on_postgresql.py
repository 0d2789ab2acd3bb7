"""`python -m tests.on_postgresql [pytest's arguments]` runs the database tests on a throwaway PostgreSQL."""

import os
import subprocess
import sys

from deploy.cluster import Cluster

DATABASE_FIXTURES = {"db", "transactional_db"}


def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if not uses_database(item)])
    items[:] = filter(uses_database, items)


def uses_database(item):
    marks = {mark.name for mark in item.iter_markers()}
    wanted = "django_db" in marks or DATABASE_FIXTURES & set(getattr(item, "fixturenames", ()))
    return bool(wanted) and not marks & {"browser", "stack"}


if __name__ == "__main__":
    with Cluster("fsync=off") as cluster:
        cluster.start("postgres")
        env = os.environ | {"TEST_DATABASE_URL": cluster.services.create_database()}
        command = [sys.executable, "-m", "pytest", "-p", "tests.on_postgresql", *sys.argv[1:]]
        sys.exit(subprocess.run(command, env=env).returncode)
