"""What `Stub.inject` can do to a request."""

import asyncio

from aiohttp import web

from tests.faults.stub import respond


def refuse(status, code=0, retry_after=None):
    """A 429 with no `retry_after` is Cloudflare's, which lacks the Via header."""

    async def fault(_request, _handle):
        headers = {"Via": "1.1 google"} if retry_after else {}
        return respond({"code": code, "message": "Refused", "retry_after": retry_after}, status, headers)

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
