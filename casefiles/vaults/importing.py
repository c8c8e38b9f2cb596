"""A vault is taken in one file at a time, each in a transaction that also counts it as done."""

import posixpath
from collections.abc import Callable, Iterable
from datetime import timedelta
from functools import partial
from typing import Any, Literal

from django.db.models import F
from django.utils import timezone
from pydantic_core import to_json

from campaign.access import campaign_lock
from campaign.background import for_a_while
from campaign.live.nudges import nudge_gms
from casefiles.files.bodies import LONGEST_BODY, NewFile
from casefiles.files.indexing import index
from casefiles.files.writing import keep, reason_to_keep, require_room, write
from casefiles.models import CaseFile, VaultImport
from casefiles.uploads.commands import digest_of, store
from casefiles.uploads.contents import checked
from casefiles.uploads.reading import markdown_for
from casefiles.vaults.earlier import EarlierImports
from casefiles.vaults.notes import Note
from casefiles.vaults.vault import LONGEST_PATH, Vault, is_note
from rules.inputs import Given
from rules.problems import Invalid, Problem

Fate = Literal["added", "updated", "unchanged", "attached", "skipped"]
Saving = Callable[[], Fate]

LEASE = timedelta(seconds=60)
MOST_ATTEMPTS = 3
MOST_REMARKS = 1000
STEP = 10
PROGRESS = ["done", "attempts", "counts", "remarks", "uploads"]
FROM_THE_VAULT = "Imported"


def campaigns_due_imports() -> Iterable[str]:
    due = VaultImport.objects.filter(due_at__lte=timezone.now())
    return due.values_list("campaign", flat=True).distinct()


def take_a_turn(campaign_id: str) -> bool:
    """Whether there is more to do. While one worker has the lease, others find nothing due."""
    now = timezone.now()
    due = VaultImport.objects.filter(campaign=campaign_id, due_at__lte=now)
    job = due.select_related("campaign").first()
    if not (job and due.filter(pk=job.pk).update(due_at=now + LEASE, attempts=F("attempts") + 1)):
        return False
    more = _give_up(job) if job.attempts > MOST_ATTEMPTS else _work_on(job)
    ended = {} if more else {"archive": "", "uploads": {}}
    VaultImport.objects.filter(pk=job.pk).update(due_at=timezone.now() if more else None, **ended)
    nudge_gms(campaign_id)
    return more


def _work_on(job: VaultImport) -> bool:
    with job.archive.open("rb") as archive:
        return for_a_while(Importer(job, Vault(archive)).step)


def _give_up(job: VaultImport) -> bool:
    """Even skipping a file has failed. Left running, it would stop every later import."""
    text = "The import could not go on. The cause is in the server's log. Send the ZIP again."
    job.remarks.append({"path": job.name, "text": text, "skipped": True})
    job.save(update_fields=["remarks"])
    return False


class Importer:
    def __init__(self, job: VaultImport, vault: Vault) -> None:
        self.job, self.vault, self.campaign = job, vault, job.campaign
        self._earlier = EarlierImports(job.campaign, vault)
        # After a failure, one file at a time shows which is the cause.
        self._stride = 1 if job.attempts else STEP

    def step(self) -> bool:
        job, start = self.job, self.job.done
        paths = self.vault.paths[start : start + self._stride]
        # Notes come last, and any other file is large enough for a step of its own.
        paths = paths if all(map(is_note, paths)) else paths[:1]
        # Reading and decoding are slow, so they happen before the lock is taken.
        savings = [self._prepared(path) for path in paths]
        with campaign_lock(pk=self.campaign.pk, discard_at=None):
            if not VaultImport.objects.filter(pk=job.pk, done=start).exists():
                # The lease ran out, and another worker has gone past this one.
                job.refresh_from_db(fields=PROGRESS)
                return job.done < job.total
            for path, saving in zip(paths, savings, strict=True):
                fate = self._or_skipped(path, saving)
                job.counts[fate] = job.counts.get(fate, 0) + 1
            job.done, job.attempts = start + len(paths), 0
            job.save(update_fields=PROGRESS)
        return job.done < job.total

    def _prepared(self, path: str) -> Saving:
        try:
            if self.job.attempts >= MOST_ATTEMPTS:
                raise Invalid.field(None, "Reading it failed. The cause is in the server's log.")
            return self._note(path) if is_note(path) else self._attachment(path)
        except Problem as problem:
            return partial(self._skip, path, str(problem))

    def _or_skipped(self, path: str, saving: Saving) -> Fate:
        try:
            return saving()
        except Problem as problem:
            return self._skip(path, str(problem))

    def _skip(self, path: str, why: str) -> Fate:
        self._remark(path, why, skipped=True)
        return "skipped"

    def _remark(self, path: str, text: str, *, skipped: bool = False) -> None:
        if len(self.job.remarks) < MOST_REMARKS:
            self.job.remarks.append({"path": path[:LONGEST_PATH], "text": text, "skipped": skipped})

    def _attachment(self, path: str) -> Saving:
        content = self.vault.content(path)
        digest = digest_of(content)
        if known := self.campaign.uploads.filter(owner=None, digest=digest).first():
            self.job.uploads[path] = markdown_for(known)
            return lambda: "unchanged"
        kept = checked(posixpath.basename(path), content)

        def save() -> Fate:
            self.job.uploads[path] = markdown_for(store(self.campaign, None, kept, digest))
            return "attached"

        return save

    def _note(self, path: str) -> Saving:
        note = Note(self.vault, path, self.job.uploads)
        converted = note.content()
        if len(converted["body"]) > LONGEST_BODY:
            raise Invalid.field(None, f"It is longer than {LONGEST_BODY:,} characters. Split it.")
        content = Given(converted).read(NewFile).model_dump(include=set(converted))
        for remark in dict.fromkeys(note.remarks):
            self._remark(path, remark)
        return partial(self._save_note, path, content)

    def _save_note(self, path: str, content: dict[str, Any]) -> Fate:
        # The kind may come from the folder, and a note that has only moved is the same note.
        digest, by = digest_of(to_json(content | {"kind": None})), self.job.started_by
        known = self._earlier.claim(path, digest)
        file = self.campaign.files.filter(pk=known).first() if known else None
        if file is None:
            require_room(self.campaign, None)
            file = CaseFile(campaign=self.campaign, source=path, source_digest=digest)
            write(file, content, by, FROM_THE_VAULT)
            return "added"
        has_moved, has_changed = file.source != path, file.source_digest != digest
        file.source, file.source_digest = path, digest
        file.save(update_fields=["source", "source_digest"])
        if has_moved:
            index(file)
        if not has_changed:
            return "unchanged"
        if why := reason_to_keep(file, FROM_THE_VAULT):
            keep(file, content, by, FROM_THE_VAULT)
            return self._skip(path, f"{why}, so the vault's newer text waits in its history.")
        write(file, content, by, FROM_THE_VAULT)
        return "updated"
