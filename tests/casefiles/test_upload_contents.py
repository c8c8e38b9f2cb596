import io

import pytest
from PIL import ExifTags, Image

from tests.characters.pictures import picture

PLACE = b"Innsmouth"


def photo(kind, size):
    """As a phone held upright stores it: on its side, with the red sky on the left."""
    image, exif, encoded = Image.new("RGB", size, "blue"), Image.Exif(), io.BytesIO()
    image.paste("red", (0, 0, size[0] // 2, size[1]))
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {
        ExifTags.GPS.GPSLatitude: (42.0, 40.0, 1.0),
        ExifTags.GPS.GPSMapDatum: PLACE.decode(),
    }
    image.save(encoded, kind, exif=exif.tobytes(), xmp=b"<x>" + PLACE + b"</x>")
    assert PLACE in encoded.getvalue()
    return encoded.getvalue()


def served(cabinet, name, content):
    response = cabinet.gm.send("GET", f"uploads/{cabinet.upload(name, content)['id']}/")
    return response, response.getvalue()


@pytest.mark.parametrize(
    ("kind", "size", "expected"),
    [
        ("JPEG", (4032, 3024), (1536, 2048)),
        ("HEIF", (128, 96), (96, 128)),
        ("PNG", (128, 96), (96, 128)),
        ("WEBP", (128, 96), (96, 128)),
    ],
)
def test_a_photo_comes_out_upright_small_and_from_nowhere(cabinet, kind, size, expected):
    response, content = served(cabinet, "IMG_0042", photo(kind, size))
    image = Image.open(io.BytesIO(content))
    assert (response["Content-Type"], image.size) == ("image/webp", expected)
    red, _, blue = image.getpixel((image.width - 5, 5))
    assert red > 200 > 50 > blue
    assert (dict(image.getexif()), PLACE in content) == ({}, False)
    assert len(content) < 500_000


def test_a_photo_inside_a_pdf_loses_its_place_too(cabinet):
    pdf = b"%PDF-1.7\nstream\n" + photo("JPEG", (64, 48)) + b"\nendstream\n%%EOF"
    _, content = served(cabinet, "scan.pdf", pdf)
    assert (len(content), PLACE in content) == (len(pdf), False)
    assert Image.open(io.BytesIO(content.partition(b"stream\n")[2])).load()[0, 0][0] > 200


def test_a_sixteen_bit_scan_keeps_its_greys(cabinet):
    encoded = io.BytesIO()
    Image.new("I;16", (8, 8), 0x8000).save(encoded, "PNG")
    image = Image.open(io.BytesIO(served(cabinet, "scan.png", encoded.getvalue())[1]))
    assert image.getpixel((4, 4))[0] == pytest.approx(128, abs=4)


@pytest.mark.parametrize(
    ("name", "content", "media_type", "kept_as"),
    [
        ("map.pdf", picture(), "image/webp", "map.webp"),
        ("photo.txt", picture("JPEG"), "image/webp", "photo.webp"),
        ("page.html", picture("GIF") + b"<script>", "image/webp", "page.webp"),
        ("run.exe", b"%PDF-1.7", "application/pdf", "run.pdf"),
        ("tape.html", b"ID3\x04\0\0", "audio/mpeg", "tape.mp3"),
        ("letter.txt", b"<html>Dear sir", "text/plain", "letter.txt"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_upload_is_what_its_content_says(cabinet, name, content, media_type, kept_as):
    assert cabinet.upload(name, content)["name"] == kept_as
    response, kept = served(cabinet, name, content)
    assert (response["Content-Type"], response["X-Content-Type-Options"]) == (media_type, "nosniff")
    assert response["Content-Disposition"].startswith("attachment") != (media_type == "image/webp")
    assert b"<script>" not in kept


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("map.png", b"<html><script>alert(1)</script>"),
        ("map.svg", b'<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>'),
        ("letter.pdf", b"MZ\x90\0"),
        ("letter.txt", b"\x7fELF\0"),
        ("cut.jpg", picture("JPEG")[:300]),
        ("empty.txt", b""),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_anything_else_is_refused(cabinet, gm, name, content):
    response = gm.send_file(f"{cabinet.path}uploads/", name, content)
    assert (response.status_code, response.json()["errors"][0]["attr"]) == (400, "file")
    assert cabinet.listed(gm, "uploads") == []


def test_too_many_bytes_or_pixels_are_refused(cabinet, gm):
    encoded = io.BytesIO()
    Image.new("1", (9000, 9000)).save(encoded, "PNG")
    for content in (encoded.getvalue(), b"%PDF-" + bytes(25_000_000)):
        assert gm.send_file(f"{cabinet.path}uploads/", "big", content).status_code == 413
