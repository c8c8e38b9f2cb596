from django.db.models import Case, QuerySet, When

from campaign.models import Membership
from campaign.words import Hit, Query, snippet
from casefiles.access import Reader
from casefiles.models import CaseFile, Term
from casefiles.text.markdown import read


def search_files(member: Membership, query: Query, offset: int, limit: int) -> list[Hit]:
    """Those found by title come first."""
    reader = Reader(member)
    titled = _holding(reader, Term.Kind.TITLE_WORD, query)
    first = Case(When(pk__in=titled.values("pk"), then=0), default=1)
    files = _holding(reader, Term.Kind.WORD, query).order_by(first, "sort_key", "pk")
    ids = list(files.values_list("pk", flat=True)[offset : offset + limit])
    found = CaseFile.objects.in_bulk(ids)
    return [
        {
            "type": "file",
            "id": file.pk,
            "title": file.title,
            "snippet": snippet(query, [read(reader.source_of(file)).text]),
            "url": file.get_absolute_url(),
        }
        for file in map(found.__getitem__, ids)
    ]


def _holding(reader: Reader, kind: Term.Kind, query: Query) -> QuerySet[CaseFile]:
    files = reader.files
    for wanted in query:
        files = files.filter(pk__in=reader.terms(kind).filter(wanted.in_an_index).values("file"))
    return files
