import logging

import pytest

from blackfile.logs import WithoutCredentials


def logged(message):
    return WithoutCredentials().format(logging.makeLogRecord({"msg": message}))


@pytest.mark.parametrize(
    "message",
    [
        "/join/{}/",
        "/sign-in/?next=/join/{}/",
        "/api/v1/invites/{}/accept/",
        "/setup/{}/",
        "/reset/MTIz/{}/",
        "/calendar/{}.ics",
        "https://discord.com/api/v10/webhooks/123/{}?wait=true",
        "Bearer bf_{}",
        "postgres://gwen:{}@host/name",
        "redis://:{}@host:6379/0",
    ],
)
def test_a_credential_is_masked(message):
    assert logged(message.format("Hunter-2_x")) == message.format("***")


def test_a_traceback_keeps_the_names_of_its_files():
    line = 'File "/opt/characters/invites/pages.py", line 35, in join'
    assert logged(line) == line
