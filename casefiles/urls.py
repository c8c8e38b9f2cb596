from django.urls import path

from campaign.urls import CAMPAIGN
from casefiles.files import api as files_api
from casefiles.files import editor
from casefiles.files import pages as files
from casefiles.handouts import api as handouts_api
from casefiles.handouts import pages as handouts
from casefiles.uploads import api as uploads_api
from casefiles.uploads import pages as uploads
from casefiles.vaults import api as vaults_api
from casefiles.vaults import pages as vaults
from characters.urls import CHARACTER

FILE = "files/<slug:file_id>"
VERSION = f"{FILE}/versions/<int:number>"
UPLOAD = "uploads/<slug:upload_id>"
HANDOUT = "handouts/<slug:handout_id>"

pages = [
    path(f"{CAMPAIGN}/files/", files.files, name="files"),
    path(f"{CAMPAIGN}/files/new/", editor.new, name="new-file"),
    path(f"{CAMPAIGN}/files/preview/", editor.preview, name="preview"),
    path(f"{CAMPAIGN}/link-names/", editor.link_names, name="link-names"),
    path(f"{FILE}/", files.show, name="file"),
    path(f"{FILE}/edit/", editor.edit, name="edit-file"),
    path(f"{FILE}/share/", files.share, name="share-file"),
    path(f"{FILE}/bin/", files.bin_file, name="bin-file"),
    path(f"{FILE}/unbin/", files.unbin, name="unbin-file"),
    path(f"{FILE}/shred/", files.shred, name="shred-file"),
    path(f"{FILE}/versions/", files.versions, name="versions"),
    path(f"{VERSION}/", files.version, name="version"),
    path(f"{CAMPAIGN}/uploads/", uploads.uploads, name="uploads"),
    path(f"{UPLOAD}/", uploads.content, name="upload"),
    path(f"{UPLOAD}/delete/", uploads.delete, name="delete-upload"),
    path(f"{CAMPAIGN}/handouts/", handouts.handouts, name="handouts"),
    path(f"{CAMPAIGN}/handouts/show/", handouts.show, name="show-handout"),
    path(f"{HANDOUT}/take-back/", handouts.take_back, name="take-back"),
    path(f"{HANDOUT}/put-away/", handouts.put_away, name="put-away"),
    path(f"{CAMPAIGN}/vault-imports/", vaults.imports, name="vault-imports"),
]

api = [
    path(f"{CAMPAIGN}/files/", files_api.Files.as_view()),
    path(f"{CAMPAIGN}/files/preview/", files_api.Previews.as_view()),
    path(f"{CAMPAIGN}/link-names/", files_api.LinkNames.as_view()),
    path(f"{CHARACTER}/mentions/", files_api.Mentions.as_view()),
    path(f"{FILE}/", files_api.File.as_view()),
    path(f"{FILE}/mark-read/", files_api.MarkRead.as_view()),
    path(f"{FILE}/readers/", files_api.Readers.as_view()),
    path(f"{FILE}/unbin/", files_api.Unbin.as_view()),
    path(f"{FILE}/shred/", files_api.Shred.as_view()),
    path(f"{FILE}/versions/", files_api.Versions.as_view()),
    path(f"{VERSION}/", files_api.Version.as_view()),
    path(f"{VERSION}/restore/", files_api.RestoreVersion.as_view()),
    path(f"{CAMPAIGN}/uploads/", uploads_api.Uploads.as_view()),
    path(f"{UPLOAD}/", uploads_api.UploadContent.as_view()),
    path(f"{CAMPAIGN}/handouts/", handouts_api.Handouts.as_view()),
    path(f"{HANDOUT}/take-back/", handouts_api.TakeBack.as_view()),
    path(f"{HANDOUT}/put-away/", handouts_api.PutAway.as_view()),
    path(f"{CAMPAIGN}/vault-imports/", vaults_api.VaultImports.as_view()),
    path("vault-imports/<slug:import_id>/", vaults_api.VaultImportDetail.as_view()),
]
