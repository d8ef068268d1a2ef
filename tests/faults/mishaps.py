"""What `Stub.inject` can do to a request."""

import asyncio

from aiohttp import web

from tests.faults.stub import respond


def refuse(status, code=0, retry_after=None, errors=None):
    """A 429 with no `retry_after` is Cloudflare's, which lacks the Via header."""

    async def fault(_request, _handle):
        headers = {"Via": "1.1 google"} if retry_after else {}
        body = {"code": code, "message": "Refused", "retry_after": retry_after, "errors": errors}
        return respond(body, status, headers)

    return fault


async def accept(_request, handle):
    return handle()


async def reset(request, _handle):
    request.transport.abort()
    return web.Response()


async def hang(_request, _handle):
    await asyncio.Event().wait()


def arrive_then(fault):
    async def arrive(request, handle):
        handle()
        return await fault(request, handle)

    return arrive


def invalid(*path):
    """Discord's answer to a request with one bad field."""
    errors = {"_errors": [{"code": "BASE_TYPE_BAD", "message": "This value is not allowed."}]}
    for key in reversed(path):
        errors = {key: errors}
    return refuse(400, 50035, errors=errors)


async def hang_on_files(request, handle):
    if request.content_type.startswith("multipart"):
        await hang(request, handle)
    return handle()
