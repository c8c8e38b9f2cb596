import io
import re
import struct
import zlib

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from characters.models import Portrait
from tests.characters.pictures import BLUE, RED, picture, upload


def fetch(caller, character):
    return caller.send("GET", f"characters/{character['id']}/portrait/")


def shown(caller, character):
    return Image.open(io.BytesIO(fetch(caller, character).content)).convert("RGB")


def claiming_to_be(side):
    """A PNG whose header gives that size, without the cost of making one."""
    png, header = picture(), b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def without_data(avif):
    head, marker, data = avif.partition(b"mdat")
    return head + marker + bytes(len(data))


@pytest.mark.parametrize("kind", ["JPEG", "HEIF"])
def test_a_phone_photo_is_turned_upright_and_loses_its_location(player, other, hero, kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6  # A quarter turn clockwise, so its left is the top.
    exif[ExifTags.Base.Make] = "CANARY"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (51.0, 30.0, 0.0)}
    assert upload(player, hero, picture(kind, exif=exif.tobytes())).status_code == 200
    image = shown(other, hero)
    assert image.getpixel((56, 8)) == pytest.approx(RED, abs=20)
    assert image.getpixel((8, 56)) == pytest.approx(BLUE, abs=20)
    assert not re.search(b"EXIF|XMP|CANARY", fetch(other, hero).content)


def test_a_malformed_tag_does_not_spoil_a_photo(player, hero):
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Make: "x"})
    text_as_width = exif.tobytes().replace(b"\x01\x0f", b"\x01\x00")
    assert upload(player, hero, picture("JPEG", exif=text_as_width)).status_code == 200
    assert shown(player, hero).getpixel((56, 8)) == pytest.approx(RED, abs=20)


def test_a_large_picture_is_made_small(player, hero):
    upload(player, hero, picture(side=700))
    assert shown(player, hero).size == (512, 512)


@pytest.mark.parametrize(
    "make",
    [
        lambda: b"",
        lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>',
        lambda: picture("TIFF"),
        lambda: picture("JPEG")[:-60],
        lambda: picture("HEIF")[:-20],
        lambda: picture("HEIF")[:-40] + b"\xff" * 40,
        lambda: without_data(picture("AVIF")),
    ],
    ids=["empty", "svg", "tiff", "cut jpeg", "cut heic", "spoilt heic", "spoilt avif"],
)
def test_what_cannot_be_read_is_refused(player, hero, make):
    reply = upload(player, hero, make())
    assert (reply.status_code, reply.json()["errors"][0]["attr"]) == (400, "file")
    assert player.sheet(hero)["portrait"] is None


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("side", [9_000, 12_000, 50_000])
def test_too_many_pixels_are_refused(player, hero, side):
    assert upload(player, hero, claiming_to_be(side)).status_code == 413


def test_only_the_owner_or_a_gm_sets_a_portrait(other, outsider, hero):
    assert upload(other, hero, picture()).status_code == 403
    assert upload(outsider, hero, picture()).status_code == 404


def test_a_page_uploads_shows_and_removes_it(player, hero):
    sheet = f"/characters/{hero['id']}/"
    player.browser.post(f"{sheet}portrait/", {"file": SimpleUploadedFile("me.png", picture())})
    source = re.search(r'src="([^"]*/portrait/[^"]*)"', player.browser.get(sheet).text)[1]
    assert player.browser.get(source)["Content-Type"] == "image/webp"
    player.browser.post(f"{sheet}portrait/", {"remove": "1"})
    assert fetch(player, hero).status_code == 404


def test_a_hidden_npcs_portrait_is_absent(game, gm, player):
    npc, log = game.character(kind="npc"), game.log(player)
    upload(gm, npc, picture())
    hidden, absent = fetch(player, npc), fetch(player, {"id": "0" * 20})
    assert (hidden.status_code, hidden.content) == (404, absent.content)
    assert player.browser.get(f"/characters/{npc['id']}/portrait/").status_code == 404
    assert game.log(player) == log
    gm.act(npc, "reveal")
    assert shown(player, npc).size == (64, 64)


def test_a_portrait_lasts_as_long_as_someone_has_it(game, gm):
    npc = game.character(kind="npc")
    upload(gm, npc, picture())
    upload(gm, npc, picture(side=32))
    assert Portrait.objects.count() == 1
    [copy] = gm.act(npc, "copy")["results"]
    gm.call("DELETE", f"characters/{npc['id']}/portrait/")
    assert shown(gm, copy).size == (32, 32)
    gm.call("DELETE", f"characters/{copy['id']}/")
    assert Portrait.objects.count() == 0
