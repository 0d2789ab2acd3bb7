"""The channel layer of a site that runs in one process."""

from channels.layers import InMemoryChannelLayer


class LocalLayer(InMemoryChannelLayer):
    def _clean_expired(self) -> None:
        """Channels walks every group for every message. Our one channel lives as long as the process."""
