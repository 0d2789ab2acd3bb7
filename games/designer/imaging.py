"""Turning a file from a phone into plain upright sRGB pixels, with nothing else of the file left."""

import io
import struct
import warnings
from contextlib import suppress

import pillow_heif
from django.utils.translation import gettext as _
from PIL import ExifTags, Image, ImageCms, UnidentifiedImageError

from accounts.refusals import Refusal

FORMATS = ("JPEG", "PNG", "WEBP", "HEIF")
MAX_MEGAPIXELS = 65
MAX_ELONGATION = 20
DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error)  # what the decoders raise
UPRIGHTING = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
warnings.simplefilter("ignore", Image.DecompressionBombWarning)  # our own limit is lower


def decode(content: bytes, longest_side: int) -> Image.Image:
    """The file's name and declared type count for nothing, and its size is checked before a pixel is read."""
    try:
        with Image.open(io.BytesIO(content), formats=FORMATS) as source:
            _check_size(*source.size)
            source.draft(None, _within(source.size, longest_side))
            source.load()
            turn, profile = _uprighting(source), source.info.get("icc_profile")
            picture = _eight_bit(source)
            picture = picture.resize(_within(picture.size, longest_side), Image.Resampling.LANCZOS, reducing_gap=2)
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except UnidentifiedImageError:
        raise Refusal("bad_photo", _("That file is not a JPEG, PNG, WebP or HEIC photo."), 400) from None
    except DAMAGE:
        raise Refusal("bad_photo", _("That photo is damaged or cut short. Try sending it again."), 400) from None
    if turn is not None:
        picture = picture.transpose(turn)
    clean = Image.new("RGB", picture.size, "white")
    clean.paste(_in_srgb(picture, profile), mask=picture.getchannel("A") if "A" in picture.mode else None)
    return clean


def encode(picture: Image.Image, longest_side: int) -> bytes:
    output = io.BytesIO()
    copy = picture.resize(_within(picture.size, longest_side), Image.Resampling.LANCZOS, reducing_gap=2)
    copy.save(output, "JPEG", quality=84, optimize=True)
    return output.getvalue()


def _within(size: tuple[int, int], longest_side: int) -> tuple[int, int]:
    scale = min(1, longest_side / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_MEGAPIXELS * 10**6:
        raise _too_many_pixels()
    if max(width, height) > MAX_ELONGATION * min(width, height):
        message = _("That picture is over %d times as long as it is wide. Crop it first.")
        raise Refusal("bad_photo", message % MAX_ELONGATION, 400)


def _too_many_pixels() -> Refusal:
    return Refusal("too_large", _("A photo is at most %d megapixels. Send a smaller copy.") % MAX_MEGAPIXELS, 413)


def _uprighting(source: Image.Image) -> Image.Transpose | None:
    with suppress(*DAMAGE):  # broken EXIF does not spoil the picture
        return UPRIGHTING.get(source.getexif().get(ExifTags.Base.Orientation, 1))
    return None


def _eight_bit(source: Image.Image) -> Image.Image:
    if source.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        return source.convert("I").point(lambda level: level / 257).convert("L")
    wanted = "RGBA" if source.has_transparency_data else source.mode if source.mode in ("L", "CMYK") else "RGB"
    return source if source.mode == wanted else source.convert(wanted)


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """Phones shoot in Display P3, which looks dull if its profile is just dropped."""
    colours = picture.convert("RGB") if picture.mode == "RGBA" else picture
    if profile:
        with suppress(ImageCms.PyCMSError, OSError):
            srgb = ImageCms.createProfile("sRGB")
            colours = ImageCms.profileToProfile(colours, io.BytesIO(profile), srgb, outputMode="RGB") or colours
    return colours.convert("RGB")
