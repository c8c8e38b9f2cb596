import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

RED, BLUE = (255, 0, 0), (0, 0, 255)


def picture(kind="PNG", side=64, **options):
    """Red on the left, and blue on the right."""
    image, encoded = Image.new("RGB", (side, side), BLUE), io.BytesIO()
    image.paste(RED, (0, 0, side // 2, side))
    image.save(encoded, kind, **options)
    return encoded.getvalue()


def upload(caller, character, content, **headers):
    return caller.http.post(
        f"/api/v1/characters/{character['id']}/portrait/",
        {"file": SimpleUploadedFile("me.jpg", content)},
        headers={"Authorization": f"Bearer {caller.token}", **headers},
    )
