"""Changes on Discord of which the bot hears nothing, as when it is offline."""

from contextlib import contextmanager
from unittest.mock import patch


@contextmanager
def unannounced(server):
    with patch.object(server.env.backend, "emit"):
        yield
