import io

from casefiles.vaults.notes import Note
from casefiles.vaults.vault import Vault
from tests.support.zips import zipped


def converted(text, *beside):
    """The content of the case file that a note becomes."""
    vault = Vault(io.BytesIO(zipped({"Note.md": text, **dict.fromkeys(beside, "")})))
    return Note(vault, "Note.md", {}).content()
