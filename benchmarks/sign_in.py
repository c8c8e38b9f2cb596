"""Prints, as JSON, the routes of a seeded site, and credentials for it and for its baseline."""

import json

from benchmarks import in_process

in_process.start()

from django.contrib.auth.models import Group  # noqa: E402
from django.db import connection  # noqa: E402
from django.test import Client  # noqa: E402
from django.urls import get_resolver  # noqa: E402
from rest_framework.authtoken.models import Token  # noqa: E402

from campaign.models import User  # noqa: E402
from campaign.tokens.commands import issue_token  # noqa: E402


def credentials(user):
    browser = Client()
    browser.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return {
        "token": issue_token(user).secret,
        "session": browser.cookies["blackfile_session"].value,
    }


def routes(resolver, prefix=""):
    for each in resolver.url_patterns:
        route = prefix + str(each.pattern)
        yield from routes(each, route) if hasattr(each, "url_patterns") else [route]


gm, player = User.objects.filter(username__in=["user0", "user1"]).order_by("username")
row = Group.objects.get_or_create(name="plain")[0].pk
baseline = {"row": row, "token": Token.objects.get_or_create(user=gm)[0].key}
signed_in = {"gm": credentials(gm), "player": credentials(player), "baseline": baseline}
print(json.dumps({"credentials": signed_in, "routes": list(routes(get_resolver()))}))
if connection.vendor == "postgresql":
    # Its autovacuum would soon do the same.
    connection.cursor().execute("VACUUM ANALYZE")
