"""People's own boards, and their photos."""

from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games import codes
from games.boards.design import Design

MAX_BOARD_NAME = 60
PHOTO_SIDES = {"print": 3000, "screen": 1200, "thumb": 240}  # the longer side of each copy, in pixels


class Board(models.Model):
    """Tables copy its design, so it can be changed or deleted freely."""

    id = models.CharField(primary_key=True, max_length=32, default=codes.new_link_code, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="boards")
    name = models.CharField(_("name"), max_length=MAX_BOARD_NAME)
    choices = models.JSONField()
    revision = models.PositiveIntegerField(default=1, help_text="Lets a window notice that another has saved.")
    writer = models.CharField(max_length=32, blank=True, help_text="The window that saved last.")
    changed = models.DateTimeField(_("changed"), auto_now=True)

    class Meta:
        ordering = ["-changed"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("design", args=[self.pk])

    @property
    def design(self) -> Design:
        return Design.model_validate(self.choices)


class Photo(models.Model):
    """Only re-encoded copies are kept, in a folder that no static route serves."""

    id = models.CharField(primary_key=True, max_length=32, default=codes.new_link_code, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="photos")
    width = models.PositiveIntegerField(_("width"))
    height = models.PositiveIntegerField(_("height"))
    added = models.DateTimeField(_("added"), auto_now_add=True)

    class Meta:
        ordering = ["-added"]

    def __str__(self) -> str:
        return f"Photo {self.pk}"

    def get_absolute_url(self) -> str:
        return self.url("screen")

    @property
    def thumb_url(self) -> str:
        return self.url("thumb")

    @property
    def aspect(self) -> float:
        return self.width / self.height

    def url(self, size: str) -> str:
        return reverse("photo", args=[self.pk, size])

    def file(self, size: str) -> Path:
        return Path(settings.MEDIA_ROOT, "photos", self.pk[:2], f"{self.pk}-{size}.jpg")


@receiver(post_delete, sender=Photo)
def remove_files(instance: Photo, **_kwargs: Any) -> None:
    """However the row went: by its owner, by an admin, or with the account."""
    for size in PHOTO_SIDES:
        transaction.on_commit(partial(instance.file(size).unlink, missing_ok=True))
