"""Compresses a picture, for a page that holds very many."""

from io import BytesIO

from PIL import Image

STEPS = ((1000, 60), (800, 45), (640, 35), (480, 30), (360, 20))  # width, and WebP quality


def compress(png: bytes, most_bytes: int) -> tuple[str, bytes]:
    """The media type and data of the best version that fits in `most_bytes`, or else of the smallest."""
    media_type, data = "image/png", png
    for width, quality in STEPS:
        if len(data) <= most_bytes:
            break
        image = Image.open(BytesIO(png)).convert("RGB")
        image.thumbnail((width, 2 * width))
        file = BytesIO()
        image.save(file, "WEBP", quality=quality, method=1)
        media_type, data = "image/webp", file.getvalue()
    return media_type, data
