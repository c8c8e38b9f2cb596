from collections.abc import Mapping
from typing import Any

from django.core.files.uploadedfile import UploadedFile

from rules.problems import Invalid

UPLOAD = {
    "multipart/form-data": {
        "type": "object",
        "properties": {"file": {"type": "string", "format": "binary"}},
        "required": ["file"],
    }
}


def sent_file(files: Mapping[str, Any]) -> UploadedFile:
    if not isinstance(file := files.get("file"), UploadedFile):
        raise Invalid.field("file", "Choose a file, and send it as the multipart field “file”.")
    return file
