"""One unit in detail, as text and as a picture."""
