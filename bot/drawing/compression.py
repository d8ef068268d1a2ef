"""A picture in fewer bytes, for a page that holds very many."""

from io import BytesIO

from PIL import Image

STEPS = ((1000, 60), (800, 45), (640, 35), (480, 30), (360, 20))  # width, and WebP quality


def compress(png: bytes, most: int) -> tuple[str, bytes]:
    """The best that fits, or else the smallest, with its media type."""
    kind, data = "image/png", png
    for width, quality in STEPS:
        if len(data) <= most:
            break
        image, file = Image.open(BytesIO(png)).convert("RGB"), BytesIO()
        image.thumbnail((width, 2 * width))
        image.save(file, "WEBP", quality=quality, method=1)
        kind, data = "image/webp", file.getvalue()
    return kind, data
