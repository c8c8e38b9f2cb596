"""Pictures are decoded and drawn afresh, so nothing but their pixels is kept."""

import io
from concurrent.futures import ThreadPoolExecutor
from typing import IO

import pillow_heif
from PIL import ExifTags, Image, ImageOps

from rules.problems import Invalid, TooLarge

MAX_PIXELS = 80_000_000
PHOTO_FORMATS = ("JPEG", "MPO", "HEIF")
MAX_OTHER_PIXELS = 25_000_000
"""The other formats take about 12 bytes of memory a pixel."""
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "HEIF", "AVIF")

pillow_heif.register_heif_opener()

# One picture at a time, and on one thread, since each thread keeps the memory that it has used.
_decoder = ThreadPoolExecutor(max_workers=1, thread_name_prefix="pictures")


def upright(upload: IO[bytes], longest_side: int) -> Image.Image:
    try:
        return _decoder.submit(_decoded, upload, longest_side).result()
    except Image.DecompressionBombError:
        detail = (
            f"A picture has at most {MAX_OTHER_PIXELS:,} pixels, "
            f"or {MAX_PIXELS:,} as a JPEG or HEIC."
        )
        raise TooLarge.file(detail) from None
    except Exception:  # noqa: BLE001 - each decoder fails on a damaged file in its own ways
        detail = "That is not a picture that can be read. Use a JPEG, PNG, WebP, GIF or HEIC."
        raise Invalid.field("file", detail) from None


def as_webp(image: Image.Image) -> bytes:
    image.info.clear()
    encoded = io.BytesIO()
    image.save(encoded, "WEBP", quality=80, method=2)
    return encoded.getvalue()


def _decoded(upload: IO[bytes], longest_side: int) -> Image.Image:
    with Image.open(upload, formats=FORMATS) as image:
        most = MAX_PIXELS if image.format in PHOTO_FORMATS else MAX_OTHER_PIXELS
        if image.width * image.height > most:
            raise Image.DecompressionBombError
        # Turning it writes the other tags out again, and one malformed tag would stop that.
        exif = image.getexif()
        for tag in set(exif) - {ExifTags.Base.Orientation}:
            del exif[tag]
        scale = min(1, longest_side / max(image.size))
        image.draft("RGB", (int(image.width * scale) or 1, int(image.height * scale) or 1))
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode.startswith("I;16"):
            # Converting would clip a scan's 16 bits to white, rather than scale them.
            return _shrunk(image.point(lambda grey: grey / 256), longest_side)
        return _shrunk(image, longest_side)


def _shrunk(image: Image.Image, longest_side: int) -> Image.Image:
    mode = "RGBA" if image.has_transparency_data else "RGB"
    # A palette cannot be scaled smoothly. Anything else is shrunk before it is copied.
    scalable = image if image.mode in ("RGB", "RGBA", "L") else image.convert(mode)
    scalable.thumbnail((longest_side, longest_side))
    return scalable.convert(mode)
