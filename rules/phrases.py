"""Small pieces of English for the log and for refusals."""

from collections.abc import Iterable

ROUNDS_A_MINUTE = 10
MINUTES_AN_HOUR = 60
MINUTES_A_DAY = 24 * MINUTES_AN_HOUR


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *rest, last = list(items) or [""]
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"


def term(number: int) -> str:
    """A number as it follows another in a sum."""
    return f"+ {number}" if number >= 0 else f"− {-number}"


def titled(key: str) -> str:
    is_a_die = key[:1] == "d" and key[1:].isdigit()
    return key if is_a_die else key.replace("_", " ").capitalize()


def sentence(text: str) -> str:
    """Someone's own words, closed with a full stop if they left them open."""
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."


def because(text: str, reason: str) -> str:
    return sentence(f"{text}: {reason}" if reason else text)


def duration(minutes: int) -> str:
    days, rest = divmod(minutes, MINUTES_A_DAY)
    parts = zip((days, *divmod(rest, MINUTES_AN_HOUR)), ("day", "hour", "minute"), strict=True)
    return listed(counted(number, unit) for number, unit in parts if number) or "no time"


def percent(chance: float) -> str:
    """Exact where two places are enough, and otherwise to one place."""
    points = chance * 100
    if abs(points - round(points, 2)) < 1e-9:
        return f"{round(points, 2):g}%"
    return f"{points:.1f}%" if points >= 0.05 else "<0.1%"
