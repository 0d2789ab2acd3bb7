"""Who may see a photo: its owner, the people seated at a table that uses it, and that table's Party screen."""

from collections.abc import Callable, Iterable

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from games.boards.design import Design, Source, Sources
from games.models import Table
from games.play import Sitting, hosting

from .models import Photo


def photos_in(design: Design) -> QuerySet[Photo]:
    return Photo.objects.filter(pk__in=[framing.photo for framing in design.shown_photos.values()])


def sources_of(photos: Iterable[Photo], address: Callable[[Photo], str] = Photo.get_absolute_url) -> Sources:
    """Photos whose files are lost count as deleted."""
    return {photo.pk: Source(address(photo), photo.aspect) for photo in photos if photo.file("print").exists()}


def screen_pass(table: Table) -> str:
    """Opens this table's photos and nothing else, so that a picture's address does not give the host's powers."""
    return salted_hmac("table-photos", f"{table.code}:{table.screen_key}", algorithm="sha256").hexdigest()[:32]


def visible_at(sitting: Sitting, user_id: int | None, shown_pass: str) -> QuerySet[Photo]:
    table = sitting.table
    design = Design.model_validate(table.design) if table.design else None
    if design is None or not design.suits(table.game):
        return Photo.objects.none()
    if sitting.seat_of(user_id) or constant_time_compare(shown_pass, screen_pass(table)):
        return photos_in(design)
    return photos_in(design).filter(owner_id=user_id) if user_id else Photo.objects.none()


def sources_at(sitting: Sitting, user_id: int | None, screen_key: str) -> Sources:
    table = sitting.table
    own_pass = screen_pass(table) if hosting.is_screen(table, screen_key) else ""
    query = f"?pass={own_pass}" if own_pass else ""
    photos = visible_at(sitting, user_id, own_pass)
    return sources_of(photos, lambda photo: reverse("table_photo", args=[table.code, photo.pk]) + query)
