from collections.abc import Callable
from tempfile import TemporaryFile
from typing import IO

from django.http import FileResponse
from django.utils import timezone
from django.utils.text import slugify

from campaign.models import Campaign, User
from campaign.web.rates import ARCHIVES

Export = Callable[[User, str, IO[bytes]], Campaign]


def download(export: Export, user: User, campaign_id: str) -> FileResponse:
    """It is written out whole first, so a slow download keeps no snapshot open."""
    ARCHIVES.spend(user.pk)
    file = TemporaryFile()  # noqa: SIM115 - the response closes it
    try:
        campaign = export(user, campaign_id, file)
    except BaseException:
        file.close()
        raise
    file.seek(0)
    name = f"{slugify(campaign.name) or 'campaign'}-{timezone.now():%Y-%m-%d}.zip"
    response = FileResponse(file, as_attachment=True, filename=name, content_type="application/zip")
    response.block_size = 1 << 16
    return response
