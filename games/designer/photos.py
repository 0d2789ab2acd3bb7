"""Taking in a photo, within the limits."""

import logging
import threading

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.limits import Limit
from accounts.models import User
from accounts.refusals import Refusal

from . import imaging
from .models import PHOTO_SIDES, Photo

logger = logging.getLogger(__name__)

MAX_MEGABYTES = 30
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_PHOTOS = 60
MAX_GUEST_PHOTOS = 14
UPLOADS = Limit("photo-uploads", 60, 3600)
UPLOADS_BY_ADDRESS = Limit("photo-uploads-by-address", 200, 3600)  # guests cost nothing to make
WAIT_SECONDS = 30

_decoder = threading.Lock()  # one big photo takes hundreds of megabytes while it is open


def check_length(length: int) -> None:
    if length > MAX_BYTES:
        raise Refusal("too_large", _("A photo is at most %d MB. Send a smaller copy.") % MAX_MEGABYTES, 413)


def add(user: User, content: bytes) -> Photo:
    check_length(len(content))
    _check_quota(user)
    if not content:
        raise Refusal("bad_photo", _("That file is empty."), 400)
    if not _decoder.acquire(timeout=WAIT_SECONDS):
        raise Refusal("unavailable", _("The site is busy with other photos. Try again in a minute."), 503)
    try:
        picture = imaging.decode(content, max(PHOTO_SIDES.values()))
    finally:
        _decoder.release()
    photo = Photo(owner=user, width=picture.width, height=picture.height)
    try:
        _write(photo, {size: imaging.encode(picture, side) for size, side in PHOTO_SIDES.items()})
        with transaction.atomic():
            User.objects.select_for_update().get(pk=user.pk)  # two at once cannot both take the last place
            _check_quota(user)
            photo.save(force_insert=True)
    except BaseException:
        for file in filter(lambda file: file.exists(), map(photo.file, PHOTO_SIDES)):
            file.unlink()
        raise
    return photo


def _write(photo: Photo, copies: dict[str, bytes]) -> None:
    try:
        for size, copy in copies.items():
            photo.file(size).parent.mkdir(parents=True, exist_ok=True)
            photo.file(size).write_bytes(copy)
    except OSError as error:
        logger.error("A photo could not be stored: %s", error)
        raise Refusal("unavailable", _("The site could not store the photo. Try again later."), 503) from None


def _check_quota(user: User) -> None:
    count = user.photos.count()
    if user.is_guest and count >= MAX_GUEST_PHOTOS:
        message = _("A guest can keep %(guest)d photos. Delete one in My boards, or sign up to keep %(full)d.")
        raise Refusal("too_many", message % {"guest": MAX_GUEST_PHOTOS, "full": MAX_PHOTOS})
    if count >= MAX_PHOTOS:
        raise Refusal("too_many", _("You can keep %d photos. Delete one in My boards first.") % MAX_PHOTOS)
