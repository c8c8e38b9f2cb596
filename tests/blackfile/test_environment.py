import pytest
from django.core.exceptions import ImproperlyConfigured

from blackfile import environment

READERS = {
    "BLACKFILE_URL": environment.public_url,
    "DATABASE_URL": environment.postgres,
    "REDIS_URL": environment.redis_url,
    "BLACKFILE_OTHER_HOSTS": environment.other_hosts,
    "BLACKFILE_PROXIES": environment.proxies,
    "BLACKFILE_API_RATE": environment.api_rate,
}


@pytest.mark.parametrize(
    ("name", "value", "fix"),
    [
        ("BLACKFILE_URL", "games.example.org", "like https://games.example.org"),
        ("BLACKFILE_URL", "https://games.example.org:port", "like https://games.example.org"),
        ("BLACKFILE_URL", "https://example.org/games", "a scheme and a host alone"),
        ("BLACKFILE_URL", "https://gwen:hunter2@example.org", "a scheme and a host alone"),
        ("BLACKFILE_URL", "https://:hunter2@example.org", "a scheme and a host alone"),
        ("BLACKFILE_URL", "https://", "a scheme and a host alone"),
        ("BLACKFILE_URL", "https://*", "letters, digits"),
        ("BLACKFILE_URL", "https://my_nas.example", "letters, digits"),
        ("BLACKFILE_URL", "https://bücher.example", "xn--"),
        ("DATABASE_URL", "mysql://gwen:hunter2@host/name", "like postgres://"),
        ("DATABASE_URL", "postgres://gwen:hunter2/x@host/name", "percent-encode"),
        ("DATABASE_URL", "postgres://gwen:12/hunter2@host/name", "percent-encode"),
        ("DATABASE_URL", "postgres://gwen:x@hunter2#1@host/name", "percent-encode"),
        ("DATABASE_URL", "postgres://gwen:hunter2@host", "the database's name"),
        ("REDIS_URL", "host:6379", "like redis://host:6379/0"),
        ("REDIS_URL", "redis://:hunter2@host/cache", "a database's number"),
        ("BLACKFILE_OTHER_HOSTS", "http://nas.local", "names alone"),
        ("BLACKFILE_OTHER_HOSTS", "nas.local:8000", "names alone"),
        ("BLACKFILE_PROXIES", "nginx", "addresses or networks"),
        ("BLACKFILE_API_RATE", "0", "requests a minute"),
        ("BLACKFILE_API_RATE", "600/min", "requests a minute"),
    ],
)
def test_a_wrong_value_is_refused_with_its_fix_and_no_password(monkeypatch, name, value, fix):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured) as refused:
        READERS[name]()
    assert name in str(refused.value)
    assert fix in str(refused.value)
    assert "hunter2" not in str(refused.value)


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("BLACKFILE_URL", " HTTPS://Games.Example.org:443/ ", "https://games.example.org"),
        ("BLACKFILE_URL", "http://[::1]:8000", "http://[::1]:8000"),
        ("BLACKFILE_OTHER_HOSTS", "nas.local, [fd00::1],", ["nas.local", "[fd00::1]"]),
        ("BLACKFILE_PROXIES", "10.0.0.2, 172.16.0.0/12", ["10.0.0.2/32", "172.16.0.0/12"]),
        ("REDIS_URL", "redis://host", "redis://host"),
    ],
)
def test_a_right_value_is_read(monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)
    assert READERS[name]() == read


def test_an_encoded_password_is_decoded(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres://gwen:p%40ss%2F@host/name")
    assert environment.postgres()["PASSWORD"] == "p@ss/"


def test_debug_pages_are_refused_on_a_public_site(monkeypatch):
    monkeypatch.setenv("BLACKFILE_DEBUG", "1")
    assert environment.debug()
    monkeypatch.setenv("BLACKFILE_URL", "https://games.example.org")
    with pytest.raises(ImproperlyConfigured, match="Unset it"):
        environment.debug()
