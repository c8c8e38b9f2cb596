"""Whose turn it is. The turn is a combatant's id, so nothing but the next step can move it."""

from collections.abc import Collection, Mapping, Sequence
from typing import Self

from rules.values import Value


class Combatant(Value):
    id: str
    initiative: int
    gone: bool = False
    """Removed on their own turn, and holding their place until it passes."""


class Order(Value):
    combatants: tuple[Combatant, ...] = ()
    round: int = 1
    turn: str | None = None
    shown: str | None = None
    """The last turn that players saw. It stays put while hidden combatants act."""
    wrapped: bool = False
    """The list has started again, but only hidden combatants have acted since."""

    @property
    def present(self) -> list[str]:
        return [each.id for each in self.combatants if not each.gone]

    def joined_by(self, initiatives: Mapping[str, int]) -> Self:
        combatants = list(self.combatants)
        for newcomer, initiative in initiatives.items():
            if any(each.id == newcomer for each in combatants):
                combatants = [c.but(gone=False) if c.id == newcomer else c for c in combatants]
                continue
            slower = (at for at, each in enumerate(combatants) if each.initiative < initiative)
            at = next(slower, len(combatants))
            combatants.insert(at, Combatant(id=newcomer, initiative=initiative))
        return self.but(combatants=tuple(combatants))

    def begun(self, hidden: Collection[str]) -> Self:
        seen = (each for each in self.present if each not in hidden)
        return self.but(turn=next(iter(self.present), None), shown=next(seen, None))

    def without(self, leaver: str) -> Self:
        kept = (each for each in self.combatants if each.id != leaver or leaver == self.turn)
        return self.but(combatants=tuple(c.but(gone=True) if c.id == leaver else c for c in kept))

    def arranged(self, ids: Sequence[str]) -> Self:
        """Those not listed keep their places."""
        by_id, wanted = {each.id: each for each in self.combatants}, iter(ids)
        return self.but(
            combatants=tuple(by_id[next(wanted)] if c.id in ids else c for c in self.combatants)
        )

    def stepped(self, able: Collection[str], hidden: Collection[str]) -> Self:
        """The next turn among the `able`, of whom there is at least one.

        A new round begins with the first combatant that players can see. Beginning it with
        a hidden one would show them a round in which nobody's turn had come.
        """
        ids = [each.id for each in self.combatants]
        after = ids.index(self.turn) + 1 if self.turn in ids else 0
        later = [each for each in ids[after:] if each in able]
        turn = later[0] if later else next(each for each in ids if each in able)
        wrapped = self.wrapped or not later
        stepped = self.but(turn=turn, combatants=tuple(c for c in self.combatants if not c.gone))
        if turn in hidden and any(each not in hidden for each in able):
            # Whoever is stepped from may have been revealed during their turn.
            watched = self.turn in self.present and self.turn not in hidden
            return stepped.but(wrapped=wrapped, shown=self.turn if watched else self.shown)
        return stepped.but(shown=turn, wrapped=False, round=self.round + wrapped)

    def among(self, survivors: Collection[str], hidden: Collection[str]) -> Self:
        """Passing over anyone at the head of a new round who did not live to see it."""
        ids = self.present
        coming = [each for each in ids[ids.index(self.turn or "") :] if each in survivors]
        if not coming:
            return self
        seen = (each for each in coming if each not in hidden)
        return self.but(turn=coming[0], shown=next(seen, coming[0]))
