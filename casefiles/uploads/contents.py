"""What may be uploaded, judged by its content, and what is kept of it."""

import io
import re
from pathlib import PurePosixPath
from typing import NamedTuple

from campaign.pictures import as_webp, upright
from rules.fields import UNPRINTABLE
from rules.problems import Invalid, TooLarge

LARGEST = 25_000_000
LONGEST_SIDE = 2048
LONGEST_STEM = 150

SIGNATURES = {
    rb"%PDF-": ("application/pdf", ".pdf"),
    rb"ID3|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]": ("audio/mpeg", ".mp3"),
    rb"OggS": ("audio/ogg", ".ogg"),
    rb"fLaC": ("audio/flac", ".flac"),
    rb"RIFF....WAVE": ("audio/wav", ".wav"),
}
TEXT_SUFFIXES = (".txt", ".md", ".csv")
# The start of a JPEG's Exif or XMP segment, and its length.
JPEG_METADATA = re.compile(rb"\xff\xe1(..)(?=Exif\0\0|http://ns\.adobe\.com/x)", re.DOTALL)


class Checked(NamedTuple):
    name: str
    media_type: str
    content: bytes


def checked(name: str, content: bytes) -> Checked:
    if len(content) > LARGEST:
        detail = f"An upload is at most {LARGEST // 10**6} MB."
        raise TooLarge.file(detail)
    path = PurePosixPath(" ".join(UNPRINTABLE.sub("", name).split()))
    stem, suffix = path.stem[:LONGEST_STEM] or "upload", path.suffix.lower()
    for signature, (media_type, true_suffix) in SIGNATURES.items():
        if re.match(signature, content, re.DOTALL):
            return Checked(stem + true_suffix, media_type, _without_photo_metadata(content))
    if suffix in TEXT_SUFFIXES and content and b"\0" not in content and content[:2] != b"\xff\xd8":
        return Checked(stem + suffix, "text/plain", content)
    try:
        picture = upright(io.BytesIO(content), LONGEST_SIDE)
    except Invalid:
        detail = (
            "That cannot be read as a picture (JPEG, PNG, WebP, GIF or HEIC), a PDF, "
            "a sound (MP3, Ogg, FLAC or WAV) or plain text."
        )
        raise Invalid.field("file", detail) from None
    return Checked(f"{stem}.webp", "image/webp", as_webp(picture))


def _without_photo_metadata(content: bytes) -> bytes:
    """A photo inside a PDF keeps its location. Blanking it in place leaves every offset true."""
    blanked, end = bytearray(content), 0
    for segment in JPEG_METADATA.finditer(content):
        start = max(end, segment.end())
        end = max(start, min(len(content), segment.start(1) + int.from_bytes(segment[1])))
        blanked[start:end] = bytes(end - start)
    return bytes(blanked)
