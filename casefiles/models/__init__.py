from casefiles.models.files import CaseFile, Notice, PlainText, Revision, Term
from casefiles.models.handouts import Handout, Holding
from casefiles.models.uploads import Upload
from casefiles.models.vaults import VaultImport

__all__ = [
    "CaseFile",
    "Handout",
    "Holding",
    "Notice",
    "PlainText",
    "Revision",
    "Term",
    "Upload",
    "VaultImport",
]
