from django.apps import AppConfig


class PlayersConfig(AppConfig):
    name = "lobby.players"

    def ready(self) -> None:
        from lobby.players import signals  # noqa: F401
