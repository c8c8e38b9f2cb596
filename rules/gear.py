"""Carrying things: being given them from the library, using them up and passing them on."""

from abc import abstractmethod
from typing import Annotated, Any

from pydantic import Field
from typing_extensions import TypedDict

from rules.actions import OUT_OF_DRAFT, Action, Setting, Subject
from rules.fields import Name, OneOf, Remark
from rules.form_marks import Shortlist
from rules.library import Listing
from rules.outcomes import Outcome, SheetT, to_owner
from rules.problems import Refusal
from rules.results import Result
from rules.scene import Scene
from rules.sheets import Item, Sheet, Status, part, with_part, without_part
from rules.targets import Target

Quantity = Annotated[int, Field(ge=1, le=1_000_000)]
WHILE_OUTFITTING: tuple[Status, ...] = ("active", "draft")


class ItemView(TypedDict):
    id: str
    name: str
    description: str
    quantity: int
    equipped: bool
    summary: str
    is_weapon: bool
    worth_equipping: bool


def item_view(item: Item, summary: str, *, is_weapon: bool, has_effect: bool = False) -> ItemView:
    """`has_effect` is as far as the reader knows, or the Equip button would betray a curse."""
    return {
        "id": item.id,
        "name": item.name,
        "description": item.description,
        "quantity": item.quantity,
        "equipped": item.equipped,
        "summary": summary,
        "is_weapon": is_weapon,
        "worth_equipping": has_effect or item.equipped,
    }


class Gift(Listing):
    """A listing that can be put on a sheet. The sheet takes a copy, which later edits leave be."""

    def is_ready(self) -> bool:
        """Whether it can be given as it stands."""
        return True

    @abstractmethod
    def given_to(self, sheet: Any, scene: Scene[Any]) -> Outcome[Any]: ...


def _named(item: Item) -> str:
    return f"{item.name} ×{item.quantity:,}" if item.quantity > 1 else item.name


def take(sheet: SheetT, item: Item, source: str = "") -> Outcome[SheetT]:
    deed = f"gets {_named(item)} from {source}" if source else f"now carries {_named(item)}"
    return Outcome(
        sheet.but(gear=with_part(sheet.gear, item, "items")),
        to_owner(f"{sheet.name} {deed}.", item=item.id),
    )


def _with_fewer(sheet: Sheet, item: Item, gone: int) -> Sheet:
    if gone >= item.quantity:
        return sheet.but(gear=without_part(sheet.gear, item.id))
    return sheet.but(gear=with_part(sheet.gear, item.but(quantity=item.quantity - gone), "items"))


def _gifts(setting: Setting[Any]) -> dict[str, str]:
    listings = setting.scene.library.listings
    names = setting.scene.library.names(Gift).items()
    return dict(sorted(names, key=lambda pair: (listings[pair[0]].kind, pair[1].casefold())))


def _ready_gifts(setting: Setting[Any]) -> dict[str, str]:
    gifts = setting.scene.library.of(Gift)  # type: ignore[type-abstract]
    return {key: name for key, name in _gifts(setting).items() if gifts[key].is_ready()}


def _gear(subject: Subject[Sheet, Any]) -> dict[str, str]:
    return {item.id: item.name for item in subject.sheet.gear}


class GiveResult(Result, total=False):
    """The id of what the sheet gained, under its kind. A trauma's quirk comes with `losses`."""

    item: str
    effect: str
    skill: str
    power: str
    ritual: str
    quirk: str
    losses: dict[str, int]


class Give(Action[Sheet, Any]):
    """Put something from the campaign's library on the sheet."""

    key = "give"
    label = "Give"
    gm_only = True
    statuses = WHILE_OUTFITTING
    result = GiveResult

    listing: Annotated[str, OneOf("thing to give", _gifts), Shortlist(_ready_gifts)] = Field(
        title="From the library"
    )

    def apply(self, sheet: Sheet, scene: Scene[Any]) -> Outcome[Sheet]:
        gift: Any = scene.library.listings[self.listing]
        outcome: Outcome[Sheet] = gift.given_to(sheet, scene)
        return outcome


class AddItemResult(Result):
    item: str


class AddItem(Action[Sheet, Any]):
    """Note something that is carried. Weapons and things with effects come from the GM."""

    key = "add_item"
    label = "Add an item"
    statuses = WHILE_OUTFITTING
    result = AddItemResult

    name: Name
    quantity: Quantity = Field(1, title="Number carried")
    description: Remark = ""

    def apply(self, sheet: Sheet, scene: Scene[Any]) -> Outcome[Sheet]:
        return take(sheet, sheet.item_type(id=scene.dice.new_id(), **dict(self)))


class OnAnItem(Action[Sheet, Any]):
    statuses = WHILE_OUTFITTING

    item: Annotated[str, OneOf("item", _gear)]


class Equip(OnAnItem):
    """Wear or ready an item, or stow it. An item's effect holds while it is equipped."""

    key = "equip"
    label = "Equip"

    on: bool = True

    def apply(self, sheet: Sheet, scene: Scene[Any]) -> Outcome[Sheet]:
        item = part(sheet.gear, self.item)
        return Outcome(
            sheet.but(gear=with_part(sheet.gear, item.but(equipped=self.on), "items")),
            to_owner(f"{sheet.name} {'equips' if self.on else 'stows'} {item.name}."),
        )


class CountItemResult(Result, total=False):
    """Empty once none are left."""

    item: str


class CountItem(OnAnItem):
    """Change how many are carried. With none left, the item leaves the sheet."""

    key = "count_item"
    label = "Change the count"
    result = CountItemResult

    quantity: int = Field(ge=0, le=1_000_000, title="Number carried")

    def apply(self, sheet: Sheet, scene: Scene[Any]) -> Outcome[Sheet]:
        item = part(sheet.gear, self.item)
        if self.quantity:
            return take(sheet, item.but(quantity=self.quantity))
        return Outcome(
            sheet.but(gear=without_part(sheet.gear, item.id)),
            to_owner(f"{sheet.name} no longer carries {item.name}."),
        )


class UseItemResult(Result):
    left: int


class UseItem(OnAnItem):
    """Use one of an item up. What that does is for the GM to say."""

    key = "use_item"
    label = "Use one up"
    statuses = ("active",)
    result = UseItemResult

    def apply(self, sheet: Sheet, scene: Scene[Any]) -> Outcome[Sheet]:
        item = part(sheet.gear, self.item)
        left = max(0, item.quantity - 1)
        text = f"{sheet.name} uses {item.name}, and has {f'{left:,}' if left else 'none'} left."
        return Outcome(_with_fewer(sheet, item, 1), to_owner(text, left=left))


class PassItem(OnAnItem):
    """Hand an item to another character. A GM can also take one from someone out of play."""

    key = "pass_item"
    label = "Pass an item"
    statuses = OUT_OF_DRAFT
    felt_as = Give.key

    to: Target = Field(title="Who gets it")
    quantity: Quantity | None = Field(None, title="How many", description="Blank passes them all.")

    def apply(self, sheet: Sheet, scene: Scene[Any]) -> Outcome[Sheet]:
        item, taker = part(sheet.gear, self.item), scene.cast.sheet(self.to)
        quantity = self.quantity or item.quantity
        if sheet.status != "active" and not scene.by_gm:
            detail = f"{sheet.name} is out of play, so only the GM can pass their things on."
            raise Refusal("not_active", detail)
        if quantity > item.quantity:
            raise Refusal("too_few", f"{sheet.name} has only {item.quantity:,} to pass.")
        # The count is the player's to change, so one suit of armour could clothe the whole party.
        if quantity < item.quantity and item.changes_numbers() and not scene.by_gm:
            detail = f"Only the GM can share out {item.name}. You can pass all {item.quantity:,}."
            raise Refusal("not_divisible", detail)
        # Copies of an NPC share their items' ids. It joins no pile, since whether two items
        # are alike may be a secret.
        passed = item.but(id=scene.dice.new_id(), quantity=quantity, equipped=False)
        if taker.hidden:
            text = f"{sheet.name} parts with {_named(passed)}."
        elif sheet.status == "active":
            text = f"{sheet.name} passes {_named(passed)} to {taker.name}."
        else:
            text = f"{taker.name} takes {_named(passed)} from {sheet.name}."
        return Outcome(
            _with_fewer(sheet, item, quantity),
            to_owner(text),
            others={self.to: take(taker, passed, "" if sheet.hidden else sheet.name)},
        )


GEAR: tuple[type[Action[Any, Any]], ...] = (Give, AddItem, Equip, CountItem, UseItem, PassItem)
