"""Compresses a picture, for a page that holds very many."""

from io import BytesIO

from PIL import Image

STEPS = ((1000, 60), (800, 45), (640, 35), (480, 30), (360, 20))  # width, and WebP quality
# The best that can be hoped of a step, in bytes for each pixel.
LEAST_SHARE_OF_PNG, LEAST_SHARE_OF_LAST_TRY = 0.4, 0.85


def compress(png: bytes, most_bytes: int) -> tuple[str, bytes]:
    """The media type and data of the best version that fits in `most_bytes`, or else of the smallest."""
    if len(png) <= most_bytes:
        return "image/png", png
    original = Image.open(BytesIO(png)).convert("RGB")
    bytes_per_pixel = LEAST_SHARE_OF_PNG * len(png) / (original.width * original.height)
    for width, quality in STEPS:
        scale = min(1, width / original.width, 2 * width / original.height)
        size = round(original.width * scale), round(original.height * scale)
        if bytes_per_pixel * size[0] * size[1] > most_bytes and width != STEPS[-1][0]:
            continue  # it has no hope of fitting, and encoding is slow
        file = BytesIO()
        original.resize(size, reducing_gap=2).save(file, "WEBP", quality=quality, method=1)
        if file.tell() <= most_bytes:
            break
        bytes_per_pixel = LEAST_SHARE_OF_LAST_TRY * file.tell() / (size[0] * size[1])
    return "image/webp", file.getvalue()
