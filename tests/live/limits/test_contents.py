"""Small requests that would be large once they were unpacked or read."""

import io
import struct
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import ExifTags, Image

from tests.support.zips import zipped

CHEAPLY = {"PNG": {"compress_level": 1}, "WEBP": {"lossless": True, "method": 0, "quality": 0}}


def picture(kind, mode, width, height):
    """It is on its side, since turning it takes a second copy."""
    exif, encoded = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Orientation] = 6
    Image.new(mode, (width, height)).save(encoded, kind, exif=exif, **CHEAPLY.get(kind, {}))
    return encoded.getvalue()


def refusal(reply):
    return reply.status_code, reply.json()["errors"][0]["detail"]


@pytest.mark.parametrize(
    ("kind", "mode", "size"),
    [("JPEG", "L", (10_000, 8001)), ("PNG", "1", (5000, 5001)), ("PNG", "1", (20_000, 20_000))],
)
def test_a_picture_with_too_many_pixels(gm, game, kind, mode, size):
    content = picture(kind, mode, *size)
    for path in (f"{game.path}uploads/", f"characters/{game.character()['id']}/portrait/"):
        status, detail = refusal(gm.send_file(path, "a.png", content))
        assert (status, "pixels" in detail) == (413, True)


def test_the_largest_pictures_can_all_arrive_at_once(gm, game):
    largest = [
        picture("JPEG", "RGB", 10_000, 8000),
        *[picture("PNG", "RGBA", 5000, 5000)] * 3,
        *[picture("WEBP", "RGBA", 5000, 5000)] * 3,
    ]
    with ThreadPoolExecutor(len(largest)) as pool:
        replies = pool.map(lambda each: gm.send_file(f"{game.path}uploads/", "a", each), largest)
    assert [reply.status_code for reply in replies] == [201] * len(largest)


@pytest.fixture(params=["vault", "campaign"])
def import_zip(request, gm, game):
    path = f"{game.path}vault-imports/" if request.param == "vault" else "campaigns/import/"
    return lambda content: refusal(gm.send_file(path, "a.zip", content))


@pytest.mark.parametrize("count", [50_001, 260_000])
def test_an_archive_with_too_many_files(import_zip, count):
    # The same file is listed again and again, under different names.
    content = zipped({"000000.md": ""})
    start, end = content.index(b"PK\1\2"), content.index(b"PK\5\6")
    listing = b"".join(content[start:end].replace(b"000000", b"%06d" % n) for n in range(count))
    ending = struct.pack("<4s8xIIH", b"PK\5\6", len(listing), start, 0)
    refused = import_zip(content[:start] + listing + ending)
    assert refused == (413, "A ZIP holds at most 50,000 files.")


def claiming_sizes(files, size):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, pieces in files.items():
            with archive.open(name, "w") as member:
                member.writelines(pieces)
            archive.getinfo(name).file_size = size
    return packed.getvalue()


def test_an_archive_that_unpacks_to_too_much(import_zip):
    content = claiming_sizes({"a.md": [], "b.md": [], "c.md": []}, 1_500_000_000)
    assert import_zip(content) == (413, "A ZIP unpacks to at most 4 GB.")


def test_an_archive_that_understates_a_file_larger_than_memory(gm):
    content = claiming_sizes({"manifest.json": [bytes(1_000_000)] * 1100}, 100)
    status, detail = refusal(gm.send_file("campaigns/import/", "a.zip", content))
    assert (status, "damaged" in detail) == (400, True)


@pytest.mark.parametrize(
    ("path", "field", "most", "others"),
    [("messages/", "text", 2000, {}), ("files/", "body", 100_000, {"title": "Long"})],
)
def test_text_that_is_too_long(gm, game, path, field, most, others):
    gm.post(game.path + path, **others, **{field: "x " * (most // 2)})
    refused = gm.refused("POST", game.path + path, others | {field: "x" * (most + 1)})
    assert (refused.status, refused.attr) == (400, field)
    assert f"at most {most:,} characters" in refused.detail


@pytest.mark.parametrize(("opening", "closing"), [("[", "]"), ('{"a":', "}")])
@pytest.mark.parametrize("depth", [300, 100_000])
def test_json_that_is_nested_too_deeply(gm, game, opening, closing, depth):
    nested = opening * depth + "1" + closing * depth
    refused = gm.refused("PATCH", game.path, f'{{"house_rules": {{"a": {nested}}}}}')
    assert (refused.status, refused.code) == (400, "parse_error")
    assert "recursion limit" in refused.detail


def nested(opening):
    return {"body": opening * (99_000 // len(opening)) + "x"}


@pytest.mark.parametrize(
    ("opening", "cause"),
    [(each, "more than 20 deep") for each in ("> ", "- ", "1. ")]
    + [(each, "too much formatting") for each in ("[", "![", "[[")],
)
def test_markdown_is_nested_only_so_deep(gm, game, opening, cause):
    refused = gm.refused("POST", f"{game.path}files/preview/", nested(opening))
    assert (refused.status, cause in refused.detail) == (400, True)


@pytest.mark.parametrize("opening", ["*a ", "||"])
def test_thousands_of_markers_that_do_not_nest_are_read(gm, game, opening):
    assert "x" in gm.post(f"{game.path}files/preview/", **nested(opening))["html"]


def test_markdown_emphasis_nested_thousands_deep_is_still_read(gm, game):
    body = "*a _b " * 8000 + "needle" + " b_ a*" * 8000
    file = gm.post(f"{game.path}files/", title="Deep", body=body)
    assert "needle" in gm.get(f"files/{file['id']}/")["html"]


def test_a_sheet_holds_a_hundred_of_a_thing(gm, game):
    hero = game.character()
    for number in range(100 - len(gm.sheet(hero)["gear"])):
        gm.act(hero, "add_item", name=f"Candle {number}")
    refused = gm.cannot(hero, "add_item", name="One more")
    assert (refused.status, refused.detail) == (409, "A sheet holds at most 100 items.")
