"""The work that recurs. Celery beat fires it, or under `serve` a ticker does."""

from games import sweep
from games.replays import jobs as replay_jobs
from lobby import housekeeping
from lobby.players import jobs as player_jobs

# Each is safe to run twice at once, and to kill at any moment.
JOBS = {
    "sweep": (sweep.sweep, sweep.INTERVAL_SECONDS),
    "review": (replay_jobs.review_next, 2.0),
    "rate": (player_jobs.rate_finished_tables, 5.0),
    "clear_guests": (player_jobs.clear_unused_guests, 3600.0),
    "clear_uploads": (replay_jobs.clear_old_uploads, 3600.0),
    "housekeeping": (housekeeping.clear_leftovers, 3600.0),
}
