"""A session's story, from the lines of its log that the whole table read."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from django.db.models import Max

from campaign.models import Campaign, Role
from casefiles.text.links import linkable, written
from casefiles.text.markdown import escaped
from rules.phrases import counted

NOTABLE_ROLLS = 6
MOST_IN_A_LIST = 40
UNSEEN = "The table did not see what follows. To tell it, move a line above this GM-only part."


class Told(NamedTuple):
    text: str
    result: Mapping[str, Any]
    subject_id: str
    actor: str
    to_the_table: bool
    in_session: bool


def recap_of(campaign: Campaign, number: int) -> str:
    lines = list(_lines(campaign, number))
    seen = [line for line in lines if line.to_the_table and line.in_session]
    party = dict(campaign.characters.filter(kind="player").values_list("pk", "name"))
    open_parts = {
        "Who came": _who_came(campaign, seen, party),
        "Notable rolls": _notable(campaign, seen),
        "Harm": [*_harm(campaign, seen, party), *_texts(seen, "down", "dead")],
        "Handouts": [escaped(line.result["title"]) for line in seen if "handout" in line.result],
    }
    # Traumas and purchases are told to their owners alone, so they wait for the GM to release them.
    own = [line for line in lines if line.subject_id in party]
    private_parts = {"Traumas": _texts(own, "losses"), "Ranks gained": _texts(own, "rank")}
    story = _sections(open_parts) or "Nothing that the table saw is in the log."
    private = _sections(private_parts)
    return f"{story}\n\n%%\n{UNSEEN}\n\n{private}\n%%" if private else story


def _lines(campaign: Campaign, number: int) -> Iterator[Told]:
    """From the end of the session before, since that is when XP is spent."""
    before, last = (
        campaign.entries.filter(session=each).aggregate(last=Max("position"))["last"] or 0
        for each in (number - 1, number)
    )
    standing = campaign.entries.standing().exclude(audience="gm")
    entries = standing.filter(position__gt=before, position__lte=last).order_by("position")
    for lines, subject, actor, session in entries.values_list(
        "lines", "subject_id", "actor", "session"
    ).iterator():
        for line in lines:
            if line["audience"] != "gm":
                is_open = line["audience"] == "table"
                yield Told(line["text"], line["result"], subject, actor, is_open, session == number)


def _named(name: str) -> str:
    """A link, unless the name could not be read back from one."""
    return written(name) if linkable(name) == name else escaped(name)


def _who_came(campaign: Campaign, seen: Sequence[Told], party: Mapping[str, str]) -> list[str]:
    """The GM may roll for someone who has no phone, but can also hurt someone who is away."""
    members = campaign.members.filter(role=Role.PLAYER)
    players = set(members.values_list("user__username", flat=True))
    acts = [line for line in seen if line.actor in players or "dice" in line.result]
    came, onlookers = [], players & {line.actor for line in acts}
    for pk, name in party.items():
        if actors := {line.actor for line in acts if line.subject_id == pk}:
            by = ", ".join(sorted(actors & players))
            came.append(f"{_named(name)} ({escaped(by)})" if by else _named(name))
            onlookers -= actors
    return came + sorted(map(escaped, onlookers))


def _notable(campaign: Campaign, seen: Sequence[Told]) -> list[str]:
    rolls = [line for line in seen if line.subject_id and "dice" in line.result]
    drama = {
        at: score for at, line in enumerate(rolls) if (score := campaign.game.drama(line.result))
    }
    chosen = sorted(drama, key=drama.__getitem__, reverse=True)[:NOTABLE_ROLLS]
    return [escaped(rolls[at].text) for at in sorted(chosen)]


def _harm(campaign: Campaign, seen: Sequence[Told], party: Mapping[str, str]) -> Iterator[str]:
    blows = [line for line in seen if line.subject_id in party and line.result.get("amount")]
    for pk, times in Counter(line.subject_id for line in blows).items():
        total = sum(line.result["amount"] for line in blows if line.subject_id == pk)
        harm = campaign.game.harm_in_words(total)
        yield f"{_named(party[pk])} took {harm} from {counted(times, 'blow')}."


def _texts(lines: Iterable[Told], *keys: str) -> list[str]:
    return [escaped(line.text) for line in lines if any(key in line.result for key in keys)]


def _sections(parts: Mapping[str, Sequence[str]]) -> str:
    sections = (f"## {title}\n\n{_bullets(items)}" for title, items in parts.items() if items)
    return "\n\n".join(sections)


def _bullets(items: Sequence[str]) -> str:
    distinct = list(dict.fromkeys(items))
    if rest := distinct[MOST_IN_A_LIST:]:
        distinct[MOST_IN_A_LIST:] = [f"And {len(rest):,} more."]
    return "\n".join(f"- {item}" for item in distinct)
