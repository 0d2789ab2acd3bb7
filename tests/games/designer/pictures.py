"""Photos as phones make them."""

import io

import pillow_heif
import pytest
from PIL import ExifTags, Image

pillow_heif.register_heif_opener()

RED, BLUE = (220, 30, 30), (30, 30, 220)
PHONE_MAKER = "Pocket Camera Co"


def photo(kind="JPEG", size=(400, 200), orientation=1, **options):
    """Stored with its left half red and its right half blue, and with a location."""
    picture = Image.new("RGB", size, BLUE)
    picture.paste(RED, (0, 0, size[0] // 2, size[1]))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = orientation, PHONE_MAKER
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitudeRef: "N", ExifTags.GPS.GPSLatitude: (18.0, 1.0, 0.0)}
    return saved(picture, kind, exif=exif.tobytes(), **options)


def saved(picture, kind, **options):
    output = io.BytesIO()
    picture.save(output, kind, **options)
    return output.getvalue()


def colour_at(picture, across, down):
    """At shares of the width and the height, within what compression blurs."""
    return pytest.approx(picture.getpixel((int(across * picture.width), int(down * picture.height))), abs=12)
