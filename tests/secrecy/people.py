"""Who asks, and the groups that a secret or a route may be for."""

PLAYERS = ("ana", "ben")
# `bot` is the GM's own token, confined to their other campaign. It has no browser.
STRANGERS = ("removed", "outsider", "anonymous", "bot")

NOBODY = frozenset()
GM = frozenset({"gm"})
ANA = frozenset({"ana"})
GM_AND_ANA = GM | ANA
MEMBERS = GM | set(PLAYERS)
SIGNED_IN = MEMBERS | {"removed", "outsider"}
ANYONE = MEMBERS | set(STRANGERS)
