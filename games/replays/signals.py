"""A table joins the review's queue as it is made, so that nothing has to search the ended ones."""

from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from games.models import Table
from games.replays.models import Review


@receiver(post_save, sender=Table)
def opened(instance: Table, created: bool, raw: bool, **_: Any) -> None:
    if created and not raw:
        Review.objects.create(table=instance)
