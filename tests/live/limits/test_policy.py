import pytest

from tests.support.visitor import Visitor

STRICT = {
    "default-src 'self'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
    "object-src 'none'",
}


def policy_of(reply):
    return set(reply.headers["Content-Security-Policy"].split("; "))


@pytest.mark.parametrize("signed_in", [True, False])
def test_pages_and_their_refusals_have_a_strict_policy(site, game, signed_in):
    browser = Visitor(site.url)
    if signed_in:
        browser.sign_in("gwen")
    for path in ("/", "/sign-in/", f"/{game.path}", f"/{game.path}files/", "/nowhere/"):
        assert policy_of(browser.get(path)) == STRICT
    assert policy_of(browser.post("/sign-in/")) == STRICT
    assert policy_of(browser.get("/api/v1/docs/")) == {*STRICT, "img-src 'self' data:"}


def test_the_api_and_its_refusals_have_it_too(gm, game):
    for path in ("me/", "schema/", game.path, "nowhere/"):
        assert policy_of(gm.send("GET", path)) == STRICT
    assert policy_of(gm.http.get("/api/v1/me/")) == STRICT
    too_large = gm.send("POST", "campaigns/", "x" * 1_000_001)
    assert (too_large.status_code, policy_of(too_large)) == (413, STRICT)
