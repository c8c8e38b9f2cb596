from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.response import Response
from typing_extensions import TypedDict

from campaign.access import require_gm
from campaign.web.api import ApiRequest, Endpoint, Page, page
from campaign.web.paging import Paged, next_url
from campaign.web.schema import documented
from casefiles.access import Reader, file_for, reader_of
from casefiles.files import bodies, commands, history, reading
from casefiles.files.linking import Target, completions, mentions
from casefiles.files.reading import CaseFileView, file_view
from casefiles.files.rendering import Rendered
from casefiles.text.redaction import redact
from characters.access import character_for


class PreviewView(TypedDict):
    html: str


class Files(Endpoint):
    @documented(Page[reading.ListedFile], query=bodies.FileFilter)
    def get(self, request: ApiRequest, campaign_id: str) -> Response:
        """The files that you may open, by title."""
        reader = reader_of(request.user, campaign_id)
        found, more = reading.listed(reader, self.query.read(bodies.FileFilter))
        return page(found, next_url(request, more))

    @documented(CaseFileView, body=bodies.NewFile, status=201)
    def post(self, request: ApiRequest, campaign_id: str) -> Response:
        """Write a case file, or as a player a note."""
        created = commands.create_file(request.user, campaign_id, self.payload)
        return Response(file_view(*created), status=201)


class File(Endpoint):
    def version_of(self, shown: Any) -> Any:
        """A link to it from elsewhere is no edit of it."""
        return {key: shown[key] for key in shown if key not in ("backlinks", "links", "html")}

    @documented(CaseFileView)
    def get(self, request: ApiRequest, file_id: str) -> Response:
        """The file, with whatever you are not cleared for taken out."""
        return Response(file_view(*file_for(request.user, file_id)))

    @documented(CaseFileView, body=bodies.FileChange)
    def patch(self, request: ApiRequest, file_id: str) -> Response:
        """Edit it, or change who may open it."""
        return Response(file_view(*commands.edit_file(request.user, file_id, self.payload)))

    @documented()
    def delete(self, request: ApiRequest, file_id: str) -> Response:
        """Move it to the bin."""
        commands.bin_file(request.user, file_id)
        return Response(status=204)


class MarkRead(Endpoint):
    @documented()
    def post(self, request: ApiRequest, file_id: str) -> Response:
        """Take it off your list of what is new, as opening its page does."""
        file, reader = file_for(request.user, file_id)
        reading.mark_read(reader, file)
        return Response(status=204)


class Unbin(Endpoint):
    @documented(CaseFileView)
    def post(self, request: ApiRequest, file_id: str) -> Response:
        """Take it out of the bin, shared as it was."""
        return Response(file_view(*commands.unbin_file(request.user, file_id)))


class Shred(Endpoint):
    @documented()
    def post(self, request: ApiRequest, file_id: str) -> Response:
        """Delete a file in the bin for good, with its history."""
        commands.shred_file(request.user, file_id)
        return Response(status=204)


class Readers(Endpoint):
    @documented(Page[reading.ReaderView])
    def get(self, request: ApiRequest, file_id: str) -> Response:
        """For a GM: which players can open it, and how much of it they can read."""
        file, reader = file_for(request.user, file_id)
        require_gm(reader.member)
        return page(reading.who_reads(file))


class Versions(Endpoint):
    @extend_schema(operation_id="files_versions_list")
    @documented(Page[history.VersionSummary], query=Paged)
    def get(self, request: ApiRequest, file_id: str) -> Response:
        """Its history, newest first."""
        file, reader = file_for(request.user, file_id)
        found, more = history.versions(file, reader, self.query.read(Paged).offset)
        return page(found, next_url(request, more))


class Version(Endpoint):
    @documented(history.VersionView)
    def get(self, request: ApiRequest, file_id: str, number: int) -> Response:
        """One version, whole."""
        return Response(history.version_view(*file_for(request.user, file_id), number))


class RestoreVersion(Endpoint):
    @documented(CaseFileView)
    def post(self, request: ApiRequest, file_id: str, number: int) -> Response:
        """Save that version again as the newest."""
        return Response(file_view(*commands.restore_version(request.user, file_id, number)))


class Previews(Endpoint):
    changes_nothing = True

    @documented(PreviewView, body=bodies.Preview)
    def post(self, request: ApiRequest, campaign_id: str) -> Response:
        """How some text would look at a clearance. Nothing is saved."""
        reader, asked = reader_of(request.user, campaign_id), self.payload.read(bodies.Preview)
        return Response({"html": Rendered.of(reader, redact(asked.body, asked.level)).html})


class LinkNames(Endpoint):
    @documented(Page[Target], query=bodies.Typed)
    def get(self, request: ApiRequest, campaign_id: str) -> Response:
        """Files and characters that a link could go on to name."""
        reader = reader_of(request.user, campaign_id)
        return page(completions(reader, self.query.read(bodies.Typed).q))


class Mentions(Endpoint):
    @documented(Page[Target])
    def get(self, request: ApiRequest, character_id: str) -> Response:
        """The files that link to a character's name."""
        character, member = character_for(request.user, character_id)
        return page(mentions(Reader(member), character.name))
