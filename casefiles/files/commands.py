from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils import timezone

from campaign.access import locked_member
from campaign.models import User
from casefiles.access import Reader, file_in
from casefiles.files.bodies import MOST_NAMES, FileChange, NewFile, Sharing, Writing
from casefiles.files.linking import linking_to
from casefiles.files.writing import keep, require_room, telling, write
from casefiles.models import CaseFile
from casefiles.text.links import link_key
from rules.inputs import Payload
from rules.problems import Invalid, Refusal

Opened = tuple[CaseFile, Reader]


def containment_report() -> str:
    return render_to_string("casefiles/containment_report.md").strip()


@contextmanager
def locked_file(user: User, file_id: str) -> Iterator[Opened]:
    with locked_member(user, files=file_id) as member:
        reader = Reader(member)
        yield file_in(reader, file_id), reader


def create_file(user: User, campaign_id: str, payload: Payload) -> Opened:
    with locked_member(user, pk=campaign_id) as member:
        reader, new = Reader(member), payload.read(NewFile, member)
        author = reader.as_author
        file = CaseFile(
            campaign=member.campaign, author=author, audience="private" if author else "gm"
        )
        _check_sharing(file, new)
        require_room(member.campaign, author)
        template = {"body": containment_report()} if new.kind == "anomaly" and not new.body else {}
        with telling(file, member):
            write(file, _content(new) | template, user.username)
            _share(file, new)
        return file, reader


def edit_file(user: User, file_id: str, payload: Payload) -> Opened:
    with locked_file(user, file_id) as (file, reader):
        reader.require_editing(file)
        change = payload.read(FileChange, reader.member)
        _check_sharing(file, change)
        _require_out_of_the_bin(file)
        content = _content(change)
        if change.version not in (None, file.version) and file.content | content != file.content:
            raise Refusal("stale", "Someone saved this file while you were writing.")
        with telling(file, reader.member):
            write(file, _keeping_links(reader, file, content), user.username)
            _share(file, change)
        return file, reader


def set_aside(user: User, file_id: str, payload: Payload) -> tuple[CaseFile, dict[str, Any]]:
    """An edit that came second goes into the history, whatever its writer does next."""
    with locked_file(user, file_id) as (file, reader):
        reader.require_editing(file)
        content = _content(payload.read(FileChange, reader.member))
        return file, keep(file, content, user.username, "Clashed with another edit").content


def restore_version(user: User, file_id: str, number: int) -> Opened:
    with locked_file(user, file_id) as (file, reader):
        old = get_object_or_404(reader.history_of(file), number=number)
        _require_out_of_the_bin(file)
        with telling(file, reader.member):
            content = _keeping_links(reader, file, old.content)
            write(file, content, user.username, f"Restored version {number}")
        return file, reader


def bin_file(user: User, file_id: str) -> Reader:
    """A GM may also take a player's shared note off the table. It goes to its author's bin."""
    with locked_file(user, file_id) as (file, reader):
        if not reader.member.is_gm:
            reader.require_editing(file)
        with telling(file, reader.member):
            file.binned_at = file.binned_at or timezone.now()
            file.save(update_fields=["binned_at"])
        return reader


def unbin_file(user: User, file_id: str) -> Opened:
    with locked_file(user, file_id) as (file, reader):
        with telling(reader.require_editing(file), reader.member):
            file.binned_at = None
            file.save(update_fields=["binned_at"])
        return file, reader


def shred_file(user: User, file_id: str) -> Reader:
    with locked_file(user, file_id) as (file, reader):
        if not reader.require_editing(file).binned_at:
            raise Refusal("not_in_bin", "Only a file in the bin can be deleted for good.")
        file.delete()
        return reader


def _content(writing: Writing) -> dict[str, Any]:
    return writing.model_dump(include={"title", *Writing.model_fields}, exclude_none=True)


def _require_out_of_the_bin(file: CaseFile) -> None:
    if file.binned_at:
        raise Refusal("in_bin", "That file is in the bin. Take it out first.")


def _keeping_links(reader: Reader, file: CaseFile, content: dict[str, Any]) -> dict[str, Any]:
    """A title that other files link to lives on as an alias."""
    old, aliases = link_key(file.title), content.get("aliases", file.aliases)
    names = {link_key(name) for name in (content.get("title", file.title), *aliases)}
    if old in names or len(aliases) >= MOST_NAMES or not linking_to(reader, [old]):
        return content
    return content | {"aliases": [*aliases, file.title]}


def _check_sharing(file: CaseFile, sharing: Sharing) -> None:
    if sharing.audience == "private" and not file.author_id:
        raise Invalid.field("audience", "A GM's file is open to every GM. Use “gm”.")
    unchanged = sharing.readers is None and file.audience == "players"
    if (sharing.audience or file.audience) == "players" and not (sharing.readers or unchanged):
        raise Invalid.field("readers", "Choose at least one player.")


def _share(file: CaseFile, sharing: Sharing) -> None:
    file.audience = sharing.audience or ("players" if sharing.readers else file.audience)
    file.save(update_fields=["audience"])
    if file.audience != "players":
        file.readers.clear()
    elif sharing.readers is not None:
        file.readers.set(file.campaign.members.filter(user__username__in=sharing.readers))
