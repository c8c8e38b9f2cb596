"""Nobody reads or writes what their role may not. Each request is one that works for someone."""

import pytest

from rules.registry import GAMES
from tests.secrecy.people import ANYONE
from tests.secrecy.walks import walk

pytestmark = [
    pytest.mark.django_db,
    pytest.mark.parametrize("who", sorted(ANYONE)),
    pytest.mark.parametrize("system", GAMES),
]


def described(probe, reply):
    complaint = reply.text.splitlines()[-1][:200] if probe.is_api else ""
    return f"{probe}: {reply.status} {reply.changed or ''} {complaint}"


def test_what_is_allowed_works(system, who):
    failed = [
        described(probe, reply)
        for probe, reply in walk(system).replies[who].items()
        if who in probe.allowed and not reply.succeeded
    ]
    assert not failed, "\n".join(failed)


def test_the_rest_is_refused_for_who_they_are_and_changes_nothing(system, who):
    let_through = [
        described(probe, reply)
        for probe, reply in walk(system).replies[who].items()
        if who not in probe.allowed
        and (reply.changed or not (reply.status in probe.refusals or reply.sent_to_sign_in))
    ]
    assert not let_through, "\n".join(let_through)
