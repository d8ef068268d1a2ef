from tests.shortcuts import one_thread  # noqa: F401
