"""A session's story, from the lines of its log that the whole table read, and in their tense."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from campaign.models import Campaign, Role
from casefiles.text.links import linkable, written
from casefiles.text.markdown import escaped
from rules.lifecycle import BringBack
from rules.phrases import counted
from sessions.recaps.lines import Told, lines_of

NOTABLE_ROLLS = 6
MOST_IN_A_LIST = 40
UNSEEN = "The table did not see what follows. To tell it, move a line above this GM-only part."


def recap_of(campaign: Campaign, number: int) -> str:
    lines = list(lines_of(campaign, number))
    seen = [line for line in lines if line.to_the_table and line.in_session]
    open_parts = {
        "Who came": _who_came(campaign, seen),
        "Encounters": _encounters(seen),
        **_under_the_games_headings(campaign, seen),
        "Notable rolls": _notable(campaign, seen),
        "Harm": [*_harm(campaign, seen), *_falls_and_returns(seen)],
        "Handouts": _handouts(campaign, seen),
    }
    # These are told to their owners alone, so they wait for the GM to release them.
    own = [line for line in lines if line.party_name]
    private_parts = {
        "Sanity": _sanity(line for line in own if line.in_session),
        "Traumas": _texts(own, "losses"),
        "Ranks gained": _texts(own, "rank"),
    }
    story = _sections(open_parts) or "Nothing that the table saw is in the log."
    private = _sections(private_parts)
    return f"{story}\n\n%%\n{UNSEEN}\n\n{private}\n%%" if private else story


def _named(name: str) -> str:
    """A link, unless the name could not be read back from one."""
    return written(name) if linkable(name) == name else escaped(name)


def _by_character(lines: Iterable[Told]) -> Iterator[tuple[str, list[Told]]]:
    """Those about each of the party, under a link to them."""
    about: dict[tuple[str, str], list[Told]] = defaultdict(list)
    for line in lines:
        if line.party_name:
            about[line.subject_id, line.party_name].append(line)
    return ((_named(name), theirs) for (_, name), theirs in about.items())


def _who_came(campaign: Campaign, seen: Sequence[Told]) -> list[str]:
    """The GM may roll for someone who has no phone, but can also hurt someone who is away."""
    members = campaign.members.filter(role=Role.PLAYER)
    players = set(members.values_list("user__username", flat=True))
    acts = [line for line in seen if line.actor in players or "dice" in line.result]
    came, onlookers = [], players & {line.actor for line in acts}
    for name, theirs in _by_character(acts):
        actors = {line.actor for line in theirs}
        by = ", ".join(sorted(actors & players))
        came.append(f"{name} ({escaped(by)})" if by else name)
        onlookers -= actors
    return came + sorted(map(escaped, onlookers))


def _encounters(seen: Sequence[Told]) -> list[str]:
    """Who was in each, and who turned up while it lasted."""
    encounters: list[list[str]] = []
    is_open = False
    for line in seen:
        if line.action == "open_encounter" and not is_open:
            encounters.append([])
            is_open = True
        is_open &= line.action != "end_encounter"
        if is_open and line.action in ("open_encounter", "join_encounter", "reveal"):
            encounters[-1].append(escaped(line.text))
    return [" ".join(sentences) for sentences in encounters]


def _under_the_games_headings(campaign: Campaign, seen: Sequence[Told]) -> dict[str, list[str]]:
    headings = campaign.game.recap_headings
    parts: dict[str, list[str]] = {heading: [] for heading in headings.values()}
    for line in seen:
        if line.action in headings and "dice" in line.result:
            parts[headings[line.action]].append(escaped(line.text))
    return parts


def _notable(campaign: Campaign, seen: Sequence[Told]) -> list[str]:
    untold = (line for line in seen if line.action not in campaign.game.recap_headings)
    rolls = [line for line in untold if line.subject_id and "dice" in line.result]
    drama = {
        at: score for at, line in enumerate(rolls) if (score := campaign.game.drama(line.result))
    }
    chosen = sorted(drama, key=drama.__getitem__, reverse=True)[:NOTABLE_ROLLS]
    return [escaped(rolls[at].text) for at in sorted(chosen)]


def _harm(campaign: Campaign, seen: Sequence[Told]) -> Iterator[str]:
    for name, blows in _by_character(line for line in seen if line.result.get("amount")):
        harm = campaign.game.harm_in_words(sum(line.result["amount"] for line in blows))
        yield f"{name} takes {harm} from {counted(len(blows), 'blow')}."


def _falls_and_returns(seen: Sequence[Told]) -> Iterator[str]:
    for line in seen:
        if line.result.keys() & {"down", "dead"} or line.action == BringBack.key:
            yield escaped(line.text)


def _sanity(lines: Iterable[Told]) -> list[str]:
    return [
        f"{name} loses {sum(line.result['sanity_lost'] for line in shocks):,} sanity "
        f"from {counted(len(shocks), 'shock')}."
        for name, shocks in _by_character(line for line in lines if line.result.get("sanity_lost"))
    ]


def _handouts(campaign: Campaign, seen: Sequence[Told]) -> list[str]:
    """By the titles that the table read, since a file may have been given a secret one since."""
    shown = [line.result for line in seen if "handout" in line.result]
    files = set(campaign.handouts.exclude(file=None).values_list("pk", flat=True))
    return [(_named if each["handout"] in files else escaped)(each["title"]) for each in shown]


def _texts(lines: Iterable[Told], key: str) -> list[str]:
    return [escaped(line.text) for line in lines if key in line.result]


def _sections(parts: Mapping[str, Sequence[str]]) -> str:
    sections = (f"## {title}\n\n{_bullets(items)}" for title, items in parts.items() if items)
    return "\n\n".join(sections)


def _bullets(items: Sequence[str]) -> str:
    distinct = list(dict.fromkeys(items))
    if rest := distinct[MOST_IN_A_LIST:]:
        distinct[MOST_IN_A_LIST:] = [f"And {len(rest):,} more."]
    return "\n".join(f"- {item}" for item in distinct)
