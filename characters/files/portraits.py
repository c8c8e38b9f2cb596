from collections.abc import Mapping
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpResponse
from PIL import ImageOps

from campaign.models import Campaign, User
from campaign.pictures import as_webp, upright
from campaign.web.multipart import sent_file
from characters.access import character_for, character_in, require_control
from characters.models import Portrait
from characters.sheets.commands import Done
from characters.table import open_table
from rules.outcomes import in_plain_sight

PORTRAIT_SIDE = 512
WIDEST_KEPT_SHARP = 3
"""A picture up to this many times as long as it is wide still fills the square."""


def set_portrait(user: User, character_id: str, files: Mapping[str, Any] | None) -> Done:
    """With no `files`, the portrait is removed."""
    # Decoding is slow, so it happens before the lock is taken; but not for just anyone.
    character, member = character_for(user, character_id)
    require_control(member, character)
    image = None if files is None else _as_portrait(sent_file(files))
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


def _as_portrait(upload: UploadedFile) -> bytes:
    picture = upright(upload, PORTRAIT_SIDE * WIDEST_KEPT_SHARP)
    side = min(PORTRAIT_SIDE, *picture.size)
    return as_webp(ImageOps.fit(picture, (side, side), centering=(0.5, 0.3)))
