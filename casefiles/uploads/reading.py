from django.http import FileResponse, Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.cache import get_conditional_response
from typing_extensions import TypedDict

from campaign.access import member_where
from campaign.models import User
from campaign.web.paging import sliced
from casefiles.access import Reader
from casefiles.models import Upload
from casefiles.text.markdown import escaped

UNNAMED = "picture.webp"


class UploadView(TypedDict):
    id: str
    name: str
    media_type: str
    size: int
    url: str


class OwnUploadView(UploadView):
    markdown: str


def upload_view(upload: Upload) -> UploadView:
    """A picture's file name may be a spoiler, so only its owner is told it."""
    return {
        "id": upload.pk,
        "name": UNNAMED if upload.is_picture else upload.name,
        "media_type": upload.media_type,
        "size": upload.size,
        "url": f"/api/v1/uploads/{upload.pk}/",
    }


def own_upload_view(upload: Upload) -> OwnUploadView:
    return {**upload_view(upload), "name": upload.name, "markdown": markdown_for(upload)}


def markdown_for(upload: Upload) -> str:
    if upload.is_picture:
        return f"![Picture](/uploads/{upload.pk}/)"
    return f"[{escaped(upload.name)}](/uploads/{upload.pk}/)"


def own_uploads(reader: Reader, offset: int) -> tuple[list[OwnUploadView], int | None]:
    """Newest first."""
    page = sliced(reader.own_uploads.order_by("-created_at", "pk"), offset)
    return [own_upload_view(upload) for upload in page.rows], page.next_offset


def upload_in(reader: Reader, upload_id: str) -> Upload:
    upload = get_object_or_404(reader.member.campaign.uploads, pk=upload_id)
    if not reader.may_fetch(upload):
        raise Http404
    return upload


def download(request: HttpRequest, user: User, upload_id: str) -> HttpResponseBase:
    """A browser may keep it, but asks each time, so what is taken back is gone at once."""
    upload = upload_in(Reader(member_where(user, uploads=upload_id)), upload_id)
    tag = f'"{upload.pk}"'
    response = get_conditional_response(request, etag=tag) or FileResponse(
        upload.content.open("rb"),
        as_attachment=not upload.is_picture,
        filename=upload_view(upload)["name"],
        content_type=upload.media_type,
    )
    response.block_size = 1 << 16  # type: ignore[union-attr]
    response["ETag"], response["Cache-Control"] = tag, "private, no-cache"
    return response
