import io
from collections.abc import Mapping
from typing import Any

import pillow_heif
from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpResponse
from PIL import ExifTags, Image, ImageOps

from campaign.models import Campaign, User
from characters.access import character_for, character_in, require_control
from characters.models import Portrait
from characters.sheets.commands import Done
from characters.table import open_table
from rules.outcomes import in_plain_sight
from rules.problems import Fault, Invalid, TooLarge

PORTRAIT_SIDE = 512
MAX_PIXELS = 80_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "HEIF", "AVIF")

pillow_heif.register_heif_opener()


def set_portrait(user: User, character_id: str, files: Mapping[str, Any] | None) -> Done:
    """With no `files`, the portrait is removed."""
    # Decoding is slow, so it happens before the lock is taken; but not for just anyone.
    character, member = character_for(user, character_id)
    require_control(member, character)
    image = None if files is None else _as_portrait(files.get("file"))
    with open_table(user, characters=character_id) as (table, member):
        character = character_in(member, character_id)
        require_control(member, character)
        character.portrait = table.campaign.portraits.create(image=image) if image else None
        character.save(update_fields=["portrait"])
        discard_unused_portraits(table.campaign)
        line = in_plain_sight(f"{character} has {'a new' if image else 'no'} portrait.")
        return Done(table.record("portrait", line, subject=character), character, member)


def discard_unused_portraits(campaign: Campaign) -> None:
    """Copies of an NPC share one portrait, which goes with the last of them."""
    campaign.portraits.filter(characters=None).delete()


def portrait_response(user: User, character_id: str) -> HttpResponse:
    """Its address changes with the picture, so a browser may keep it."""
    character, _ = character_for(user, character_id)
    portrait: Portrait | None = character.portrait
    if portrait is None:
        raise Http404
    headers = {"Cache-Control": "private, max-age=86400, immutable"}
    return HttpResponse(bytes(portrait.image), content_type="image/webp", headers=headers)


def _as_portrait(upload: UploadedFile | None) -> bytes:
    """Upright, square, small, and with none of the original's metadata."""
    if upload is None:
        raise Invalid.field("file", "Choose a picture, and send it as the multipart field “file”.")
    try:
        upright = _decoded(upload)
    except Image.DecompressionBombError:
        detail = f"A picture has at most {MAX_PIXELS:,} pixels."
        raise TooLarge(Fault("too_large", detail, "file")) from None
    except Exception:  # noqa: BLE001 - each decoder fails on a damaged file in its own ways
        detail = "That is not a picture that can be read. Use a JPEG, PNG, WebP, GIF or HEIC."
        raise Invalid.field("file", detail) from None
    side = min(PORTRAIT_SIDE, *upright.size)
    square = ImageOps.fit(upright, (side, side), centering=(0.5, 0.3))
    square.info.clear()
    encoded = io.BytesIO()
    square.save(encoded, "WEBP", quality=82)
    return encoded.getvalue()


def _decoded(upload: UploadedFile) -> Image.Image:
    with Image.open(upload, formats=FORMATS) as image:
        if image.width * image.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        image.draft("RGB", (PORTRAIT_SIDE, PORTRAIT_SIDE))
        # Turning it writes the other tags out again, and one malformed tag would stop that.
        exif = image.getexif()
        for tag in set(exif) - {ExifTags.Base.Orientation}:
            del exif[tag]
        ImageOps.exif_transpose(image, in_place=True)
        return image.convert("RGBA")
