import pytest

from blackfile.tasks import work_through_due
from campaign.log.search import campaigns_due_indexing, index_a_batch
from campaign.log.writing import append
from campaign.models import Campaign
from rules.outcomes import to_table
from tests.casefiles.cabinet import Cabinet, at
from tests.support.api import Game

TEXT = "SCP-173 met Zoë O'Brien at the CAFÉ in Łódź, on Große Straße. Ктулху 東京の地下 hy\xadphen"
FINDING = [
    *["173", "scp-173", "SCP173", "17", "zoe", "o’brien", "brien", "cafe", "cafe\u0301", "lodz"],
    *["STRASSE", "ктул", "地下", "straße zoë", "hyphen", '"met" (zoe)*'],
]
MISSING = ["", "73", "afe", "z", "cafes", "cafe rats", "%", "_", "\\", "\0", "大阪"]


@pytest.fixture
def cabinet(game):
    return Cabinet(game)


def say(game, caller, text, **body):
    return caller.post(f"{game.path}messages/", text=text, **body)


def test_files_characters_and_the_log_match_alike(cabinet, game, player, hero):
    cabinet.shared(body=TEXT)
    player.patch(f"characters/{hero['id']}/", biography=TEXT)
    say(game, player, TEXT)
    for _ in ("before the log is indexed", "and after"):
        types = {q: [hit["type"] for hit in cabinet.search(player, q)] for q in FINDING + MISSING}
        assert types == {q: ["file", "character", "entry"] * (q in FINDING) for q in types}
        index_a_batch(game.id)


def test_titles_come_first_and_tags_count(cabinet, gm):
    cabinet.write("Attic", "Rats.")
    cabinet.write("Barn", tags=["rats"])
    cabinet.write("Rat king")
    assert cabinet.found(gm, "rat") == ["Rat king", "Attic", "Barn"]


def test_an_edit_is_searched_at_once(cabinet, gm, player):
    file = cabinet.shared(body="Rats and bats.")
    gm.patch(at(file), body="||Rats|| and owls.")
    assert [bool(cabinet.found(player, q)) for q in ("rats", "bats", "owls")] == [
        False,
        False,
        True,
    ]


@pytest.mark.parametrize(
    ("filler", "words", "q"),
    [
        ("Some élan, and a bracelet. ", "the **Café** door", "cafe"),
        ("It\xb4s so\xa8 ", "the Café door", "cafe"),
        ("Room 1730. ", "SCP173", "173 scp"),
        ("Xylem and axes. ", "mark X here", "x"),
        ("それは静かな夜だった。", "地下室", "地下"),
    ],
)
def test_a_snippet_shows_the_words_that_were_found(cabinet, gm, filler, words, q):
    cabinet.write(body=filler * 60 + words + " " + filler * 60)
    snippet = cabinet.search(gm, q.split()[-1])[0]["snippet"]
    assert words.replace("*", "") in snippet
    assert len(snippet) < 170


def test_only_what_one_may_read_of_a_character(cabinet, game, gm, player, other, hero):
    game.character(name="Lurker", kind="npc")
    gm.patch(f"characters/{hero['id']}/", biography="Orphan.", notes="Debts.", gm_notes="Doomed.")
    queries = ("reyes", "orphan", "debts", "doomed", "lurker")
    for reader, readable in ((gm, 5), (player, 3), (other, 1)):
        assert (
            tuple(q for q in queries if cabinet.found(reader, q, "character")) == queries[:readable]
        )
        snippet = cabinet.search(reader, "reyes", type="character")[0]["snippet"]
        assert ("Orphan" in snippet, "Doomed" in snippet) == (readable > 1, readable > 3)


def test_only_what_one_may_read_of_the_log_indexed_or_not(cabinet, game, gm, player, other, hero):
    say(game, player, "rats aloud")
    say(game, player, "rats whispered", to="gm")
    say(game, gm, "rats confided", to="ben")
    gm.act(hero, "clearance", level=3)
    gm.act(game.character(name="Lurker", kind="npc"), "damage", amount=1)
    elsewhere = Game(gm, player)
    say(elsewhere, player, "rats elsewhere")
    queries = ("rats", "whispered", "confided", "clearance", "lurker", "reyes")

    def hits():
        readers = (gm, player, other)
        return {q: [cabinet.search(each, q, type="entry") for each in readers] for q in queries}

    before = hits()
    counts = {q: [len(found) for found in each] for q, each in before.items()}
    assert [counts[q] for q in queries[:4]] == [[3, 2, 2], [1, 1, 0], [1, 0, 1], [1, 1, 0]]
    assert counts["lurker"][0] > 0 == sum(counts["lurker"][1:])
    for campaign in (elsewhere, game):
        index_a_batch(campaign.id)
    assert hits() == before


def test_the_index_follows_a_character_to_a_new_player(cabinet, game, gm, player, other, hero):
    gm.act(hero, "clearance", level=3)
    index_a_batch(game.id)
    gm.act(hero, "hand_over", player="ben")
    assert [len(cabinet.search(each, "clearance")) for each in (player, other)] == [0, 1]


def test_paging_runs_from_the_newest_entries_on_into_the_index(game, player):
    def add(numbers):
        campaign = Campaign.objects.get(pk=game.id)
        for number in numbers:
            append(campaign, None, "say", [to_table(f"Rats {number}")])

    def every_page():
        snippets, path = [], f"{game.path}search/?q=rats"
        while path:
            page = player.get(path)
            snippets += [hit["snippet"] for hit in page["results"]]
            path = page["next"] and page["next"].partition("/api/v1/")[2]
        return snippets

    add(range(70))
    assert list(campaigns_due_indexing()) == [game.id]
    work_through_due()
    add(range(70, 95))
    assert list(campaigns_due_indexing()) == []
    assert every_page() == [f"Rats {number}" for number in reversed(range(95))]


def test_every_page_offers_it_and_each_hit_leads_somewhere(cabinet, game, player, hero):
    file, search = cabinet.shared(body="Reyes fell in."), f"/{game.path}search/"
    say(game, player, "Reyes!")
    for path in (game.path, at(file), f"characters/{hero['id']}/", f"{game.path}log/"):
        assert search in player.browser.get(f"/{path}").text
    page, hits = player.browser.get(search, {"q": "reyes"}).text, cabinet.search(player, "reyes")
    assert {hit["type"] for hit in hits} == {"file", "character", "entry"}
    for hit in hits:
        assert f'href="{hit["url"]}"' in page
        assert player.browser.get(hit["url"]).status_code == 200


def test_too_many_words_are_refused(game, player):
    refused = player.refused("GET", f"{game.path}search/?q={'+'.join(map(str, range(21)))}")
    assert (refused.status, refused.attr) == (400, "q")


def test_a_gm_finds_their_prep_and_a_player_does_not(cabinet, game, gm, player):
    planned = gm.post(f"{game.path}sessions/", title="The flood", prep="[[Zoë]] keeps a zither.")
    table = gm.post(f"{game.path}tables/", name="Noises", text="Dripping\nA zither, far off")
    gm.post(f"{game.path}library/", kind="item", listing={"name": "Zither"})
    found = [hit for hit in cabinet.search(gm, "zither") if hit["type"] == "prep"]
    assert [(hit["title"], hit["snippet"], hit["url"]) for hit in found] == [
        ("The flood", "Zoë keeps a zither.", f"/sessions/{planned['id']}/"),
        ("Noises", "Dripping · A zither, far off", f"/{game.path}tables/{table['id']}/"),
        ("Zither", "", f"/{game.path}library/"),
    ]
    assert all(gm.browser.get(hit["url"]).status_code == 200 for hit in found)
    assert cabinet.search(player, "zither") == []


SMALL_PRINT = [
    ("scp-d12", "item", {"secret": {"note": "A zither"}}),
    ("scp-d12", "effect", {"secret": {"note": "A zither"}}),
    ("scp-d12", "weapon", {"skill": "pistols", "damage": 1, "description": "A zither"}),
    ("cthulhu-lite", "ritual", {"tools": "A zither"}),
    ("cthulhu-lite", "ritual", {"mishap": "A zither"}),
    ("cthulhu-lite", "profession", {"skills": ["listen"], "description": "A zither"}),
    (
        "cthulhu-lite",
        "weapon",
        {"skill": "melee", "damage_dc": 5, "wounds": 1, "description": "A zither"},
    ),
]


@pytest.mark.parametrize(("system", "kind", "fields"), SMALL_PRINT)
def test_a_gm_finds_a_listing_by_anything_written_in_it(gm, system, kind, fields):
    path = f"campaigns/{gm.post('campaigns/', name='Other', system=system)['id']}/"
    gm.post(f"{path}library/", kind=kind, listing={"name": "Oddity", **fields})
    [hit] = gm.get(f"{path}search/?q=zither")["results"]
    assert (hit["title"], hit["snippet"][-8:]) == ("Oddity", "A zither")


def test_the_page_marks_what_was_found_and_leaves_it_text(game, player):
    say(game, player, "<b>Zoë</b> & the bozo, in a zoo")
    page = player.browser.get(f"/{game.path}search/?q=zo").text
    assert "&lt;b&gt;<mark>Zoë</mark>&lt;/b&gt; &amp; the bozo, in a <mark>zoo</mark>" in page
