"""Whole replies and the whole database as text, to search for what should not be there."""

from django.apps import apps

from tests.support.zips import unzipped


def text_of(reply):
    content = reply.getvalue()
    if content.startswith(b"PK"):
        content = b"".join(unzipped(content).values())
    return f"{reply.headers} {content.decode(errors='replace')}"


def everything_stored(but=()):
    models = (model for model in apps.get_models() if model not in but)
    values = (
        value for model in models for row in model._base_manager.values_list() for value in row
    )
    return repr([bytes(value) if isinstance(value, memoryview) else value for value in values])
