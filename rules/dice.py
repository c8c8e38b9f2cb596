import secrets
from collections.abc import Sequence
from typing import Protocol

from rules.problems import Invalid


class Dice(Protocol):
    """The rules' only source of chance."""

    def roll(self, sides: int) -> int: ...

    def new_id(self) -> str: ...


class FairDice:
    def roll(self, sides: int) -> int:
        return secrets.randbelow(sides) + 1

    def new_id(self) -> str:
        return secrets.token_hex(6)


def check_faces(faces: Sequence[int], sides: int) -> None:
    for face in faces:
        if not 1 <= face <= sides:
            raise Invalid.field("dice", f"A d{sides} shows 1 to {sides}, not {face}.")
