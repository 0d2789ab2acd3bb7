from django.apps import AppConfig


class ReplaysConfig(AppConfig):
    name = "games.replays"

    def ready(self) -> None:
        from games.replays import signals  # noqa: F401
