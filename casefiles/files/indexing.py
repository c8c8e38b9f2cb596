"""What a file is found by. Each level is indexed from the very text that it is shown."""

from collections.abc import Iterator, Mapping

from campaign.bulk import insert_rows
from campaign.words import words_in
from casefiles.models import CaseFile, PlainText, Term
from casefiles.text.links import link_key, name_key
from casefiles.text.markdown import Document, read
from casefiles.text.redaction import EVERYTHING, levels_in, redact

Kind = Term.Kind


def names_of(file: CaseFile) -> set[str]:
    return {link_key(name) for name in (file.title, file.source, *file.aliases)} - {""}


def found_in(file: CaseFile) -> tuple[dict[int, str], dict[tuple[Kind, bytes], int]]:
    """Its plain text at each level, and each term with the lowest level that shows it."""
    documents = {level: read(redact(file.body, level)) for level in levels_in(file.body)}
    lowest: dict[tuple[Kind, bytes], int] = {}
    for kind, keys, level in _found_by(file, documents):
        for key in keys:
            lowest.setdefault((kind, key.encode()), level)
    return {level: " ".join(each.text.split()) for level, each in documents.items()}, lowest


def index(file: CaseFile) -> None:
    texts, lowest = found_in(file)
    file.plain_texts.all().delete()
    PlainText.objects.bulk_create(
        PlainText(file=file, level=level, text=text) for level, text in texts.items()
    )
    stale = []
    for pk, old_kind, old_key, level in file.terms.values_list("pk", "kind", "key", "level"):
        if lowest.get(term := (Kind(old_kind), bytes(old_key))) == level:
            del lowest[term]
        else:
            stale.append(pk)
    Term.objects.filter(pk__in=stale).delete()
    rows = ((file.campaign_id, file.pk, kind.value, key, at) for (kind, key), at in lowest.items())
    insert_rows(Term, ["campaign_id", "file_id", "kind", "key", "level"], rows)


def _found_by(
    file: CaseFile, documents: Mapping[int, Document]
) -> Iterator[tuple[Kind, set[str], int]]:
    """Lowest level first."""
    yield Kind.NAME, names_of(file), 0
    yield Kind.TAG, set(map(name_key, file.tags)), 0
    yield Kind.TITLE_WORD, set(words_in(file.title)), 0
    yield Kind.WORD, set(words_in(" ".join([file.title, *file.tags]))), 0
    for level, document in documents.items():
        yield Kind.WORD, set(words_in(document.text)), level
        yield Kind.LINK, document.links, level
        yield Kind.UPLOAD, document.uploads, level
    # An alias may be a true name, or an old title.
    for kind in (Kind.WORD, Kind.TITLE_WORD):
        yield kind, set(words_in(" ".join(file.aliases))), EVERYTHING
