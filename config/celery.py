"""`celery -A config worker` and `celery -A config beat`."""

import os
from typing import Any

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("veranda")
app.config_from_object("django.conf:settings", namespace="CELERY")


@app.task(name="veranda.run_job")
def run_job(name: str) -> None:
    from config.jobs import JOBS
    from games.live.database import guarded

    guarded(JOBS[name][0])


@app.on_after_finalize.connect
def schedule_jobs(sender: Celery, **_: Any) -> None:
    import django

    django.setup()
    from config.jobs import JOBS

    for name, (_job, seconds) in JOBS.items():
        # Ticks that pile up while the workers are down are dropped, not caught up on.
        sender.add_periodic_task(seconds, run_job.s(name), name=name, expires=max(2.0, seconds))
