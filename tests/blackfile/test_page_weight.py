"""What a phone downloads to open a sheet, in bytes once gzipped."""

import gzip
import re
from pathlib import Path

from django.contrib.staticfiles import finders

ASSET = re.compile(r'"/static/([^"]+\.(?:css|js))"')


def weight(content):
    return len(gzip.compress(content, compresslevel=6))


def test_a_sheet_is_light_and_all_its_assets_are_kept_for_offline(game, player, hero):
    game.start()
    for _ in range(15):
        player.act(hero, "roll", skill="pistols")
    page = player.browser.get(f"/characters/{hero['id']}/")
    assets = ASSET.findall(page.text)
    assert weight(page.content) < 12_000
    assert sum(weight(Path(finders.find(each)).read_bytes()) for each in assets) <= 34_000
    assert set(ASSET.findall(player.browser.get("/service-worker.js").text)) == set(assets)
