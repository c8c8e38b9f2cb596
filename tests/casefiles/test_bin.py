from tests.casefiles.cabinet import at


def test_deleting_goes_to_a_bin_and_comes_back_shared_as_it_was(cabinet, gm, player, other):
    file = cabinet.write(body="Deep water.", readers=["ana"])
    gm.call("DELETE", at(file))
    assert cabinet.titles(gm) == cabinet.titles(player) == cabinet.found(gm, "water") == []
    assert (cabinet.titles(gm, shelf="bin"), cabinet.titles(player, shelf="bin")) == (
        ["The Well"],
        [],
    )
    assert player.refused("GET", at(file)).status == 404
    assert gm.refused("PATCH", at(file), {"body": "Dry."}).code == "in_bin"
    gm.post(at(file, "unbin/"))
    assert (cabinet.titles(player), cabinet.titles(other)) == (["The Well"], [])


def test_only_what_is_in_the_bin_can_be_deleted_for_good(cabinet, gm):
    file = cabinet.write()
    assert gm.refused("POST", at(file, "shred/")).code == "not_in_bin"
    for step in ("bin/", "unbin/", "bin/", "shred/"):
        assert gm.browser.post(f"/{at(file, step)}").status_code == 302
    assert gm.refused("GET", at(file)).status == 404


def test_a_note_that_a_gm_takes_off_the_table_goes_to_its_authors_bin(cabinet, gm, player, other):
    note = cabinet.shared(by=player)
    assert other.refused("DELETE", at(note)).status == 403
    gm.call("DELETE", at(note))
    assert (cabinet.titles(player, shelf="bin"), cabinet.titles(gm, shelf="bin")) == (
        ["The Well"],
        [],
    )
    assert gm.refused("POST", at(note, "shred/")).status == 404
