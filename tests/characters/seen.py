import json


def everything_shown(caller, game, *characters):
    """All that the API and the pages give someone about a campaign, as one text."""
    paths = [game.path + part for part in ("", "characters/", "log/", "library/")]
    for character in characters:
        paths += [f"characters/{character['id']}/{part}" for part in ("", "ledger/")]
    replies = [json.dumps(caller.send("GET", path).json(), ensure_ascii=False) for path in paths]
    return "\n".join(replies + [caller.browser.get(f"/{path}").text for path in paths])
