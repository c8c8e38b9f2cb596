import hashlib

from django.utils.http import parse_etags
from pydantic_core import to_json

from rules.problems import Refusal


def etag_of(shown: object) -> str:
    return f'"{hashlib.sha256(to_json(shown)).hexdigest()[:32]}"'


def require_match(if_match: str, tag: str) -> None:
    # A proxy that compresses a reply marks its ETag as weak.
    wanted = {each.removeprefix("W/") for each in parse_etags(if_match)}
    if wanted.isdisjoint((tag, "*")):
        raise Refusal("stale", "That has changed since you read it. Read it again, and then edit.")
