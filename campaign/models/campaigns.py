from functools import lru_cache

from django.db import models
from django.urls import reverse
from pydantic_core import to_json

from campaign.models.clock import Clock
from campaign.models.ids import ID_LENGTH, RandomId, new_id
from campaign.models.library import listings_of
from rules.inputs import Input
from rules.library import Library
from rules.registry import GAMES, AnyGame


@lru_cache(maxsize=256)
def _house(system: str, rules: bytes) -> Input:
    house: Input = GAMES[system].house_rules.model_validate_json(rules)
    return house


class Campaign(RandomId, Clock):
    name = models.CharField(max_length=80)
    system = models.CharField(max_length=40)
    house_rules = models.JSONField(default=dict)
    library_revision = models.CharField(max_length=ID_LENGTH, default=new_id)
    has_webhooks = models.BooleanField(default=False, help_text="Spares each write a query.")
    discard_at = models.DateTimeField(
        null=True, db_index=True, help_text="Set while it is being imported, and once deleted."
    )

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])

    @property
    def game(self) -> AnyGame:
        return GAMES[self.system]

    @property
    def house(self) -> Input:
        return _house(self.system, to_json(self.house_rules))

    @property
    def library(self) -> Library:
        return Library(lambda: listings_of(self.pk, self.system, self.library_revision))
