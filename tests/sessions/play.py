"""Short ways to undo, to read a sheet, and to run an encounter."""


def did(caller, character, action, /, **body):
    return caller.act(character, action, **body)["entry"]


def last(game, action):
    return [entry for entry in game.log() if entry["action"] == action][-1]


def undo_path(entry):
    return f"entries/{entry['id']}/undo/"


def undo(gm, entry, *, taking=()):
    """Undo it, having checked that its dependants are these actions, oldest first."""
    plan = gm.get(undo_path(entry))
    dependants = [each["action"] for each in plan["entries"] if each["id"] in plan["also"]]
    assert dependants[::-1] == list(taking)
    return gm.post(undo_path(entry), also=plan["also"])


def hp(caller, character):
    return caller.sheet(character)["hp"]["current"]


def pools(caller, character):
    sheet = caller.sheet(character)
    return {
        key: each["xp"] for key, each in (sheet["stats"] | sheet["skills"]).items() if each["xp"]
    }


def marks(caller, character):
    sheet = caller.sheet(character)
    return {key for key, each in (sheet["stats"] | sheet["skills"]).items() if each["used"]}


def texts(game, reader):
    return [
        [entry["text"], *(note["text"] for note in entry["notes"])] for entry in game.log(reader)
    ]


def npc(game, name, *, hidden=True, **build):
    made = game.character(name=name, kind="npc", **build)
    if not hidden:
        game.gm.act(made, "reveal")
    return made


def ids(characters):
    return [each["id"] for each in characters]


class Fight:
    """An encounter among these characters, in this order, with the turn on the first.

    Dice must all fall alike, and stats be equal or falling, for initiative to give that order.
    """

    def __init__(self, game, *characters):
        self.gm = game.gm
        opened = self.gm.post(f"{game.path}encounters/", characters=ids(characters))
        assert ids(opened["combatants"]) == ids(characters)
        self.path = f"encounters/{opened['id']}/"

    def post(self, verb, **body):
        return self.gm.post(f"{self.path}{verb}/", **body)

    def step(self, times=1):
        for _ in range(times):
            self.post("next")

    def seen(self, viewer=None):
        """The round, whose turn it is, and the order, all by name."""
        view = (viewer or self.gm).get(self.path)
        names = {each["id"]: each["name"] for each in view["combatants"]}
        return view["round"], view["turn"] and names[view["turn"]], list(names.values())

    @property
    def turn(self):
        return self.seen()[:2]
