from collections.abc import Mapping
from datetime import datetime
from typing import Any, Literal

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from typing_extensions import TypedDict

from campaign.access import gm_of, locked_member, member_where, require_gm
from campaign.background import hand_off
from campaign.models import Membership, User
from campaign.web.multipart import sent_file
from campaign.web.rates import ARCHIVES
from casefiles.models import VaultImport
from casefiles.tasks import import_vault
from casefiles.vaults.vault import Vault, is_note
from rules.problems import Invalid, Refusal

KEPT = 10


class RemarkView(TypedDict):
    path: str
    text: str
    skipped: bool


class ImportView(TypedDict):
    id: str
    name: str
    created_at: datetime
    state: Literal["running", "done"]
    done: int
    total: int
    counts: dict[str, int]
    remarks: list[RemarkView]


def import_view(job: VaultImport) -> ImportView:
    return {
        "id": job.pk,
        "name": job.name,
        "created_at": job.created_at,
        "state": "running" if job.due_at else "done",
        "done": job.done,
        "total": job.total,
        "counts": dict(sorted(job.counts.items())),
        "remarks": job.remarks,
    }


def imports_of(member: Membership) -> QuerySet[VaultImport]:
    """Newest first."""
    return require_gm(member).campaign.vault_imports.defer("uploads").order_by("-created_at")


def import_for(user: User, import_id: str) -> VaultImport:
    gm = member_where(user, vault_imports=import_id)
    return get_object_or_404(
        imports_of(gm) if gm.is_gm else VaultImport.objects.none(), pk=import_id
    )


def start_import(user: User, campaign_id: str, files: Mapping[str, Any]) -> VaultImport:
    campaign, file = gm_of(user, campaign_id).campaign, sent_file(files)
    ARCHIVES.spend(user.pk)
    vault = Vault(file)
    if not any(map(is_note, vault.paths)):
        raise Invalid.field("file", "That ZIP holds no Markdown notes (.md).")
    job = VaultImport(
        campaign=campaign,
        started_by=user.username,
        name=(file.name or "")[:200],
        total=len(vault.paths),
        counts={"passed_over": vault.passed_over} if vault.passed_over else {},
    )
    # Copying is slow, so it happens before the lock is taken.
    job.archive.save(f"{campaign.pk}/{job.pk}", file, save=False)
    with locked_member(user, pk=campaign_id) as gm:
        if imports_of(gm).exclude(due_at=None).exists():
            raise Refusal("import_running", "Another import is still running. Wait for it to end.")
        job.save()
        campaign.vault_imports.exclude(
            pk__in=list(imports_of(gm).values_list("pk", flat=True)[:KEPT])
        ).delete()
        hand_off(import_vault.delay, campaign_id)
    return job
