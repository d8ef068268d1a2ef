"""Files that are too big for Discord, or whose upload fails."""

import gzip
import json

import pytest
from typer.testing import CliRunner

from bot.chat import uploads
from bot.cli import app
from tests.chat.scenarios import BROADSIDES

EDITS = "/webhooks/*/messages/*"


def files_of(result):
    return [file for message in (result.response, *result.followups) for file in message.attachments]


@pytest.mark.parametrize("in_parts", [False, True])
async def test_an_export_over_the_limit_arrives_whole_and_verify_reads_it(server, monkeypatch, tmp_path, in_parts):
    await server.begin(BROADSIDES, pace="express")
    await server.ready_all()
    await server.gm.confirm("gm end")
    whole = await (await server.blue.slash("game export")).attachments[0].read()
    limit = len(gzip.compress(whole)) * 2 // 5 if in_parts else len(whole) - 1
    monkeypatch.setattr(uploads, "LIMIT", limit)
    files = files_of(await server.blue.actor.slash(server.channel, "game export"))
    endings = [".001", ".002", ".003"] if in_parts else [""]
    assert [file.filename for file in files] == [f"airboss-game.json.gz{ending}" for ending in endings]
    assert all(file.size <= limit for file in files)
    assert gzip.decompress(b"".join([await file.read() for file in files])) == whole
    for file in files:
        (tmp_path / file.filename).write_bytes(await file.read())
    result = CliRunner().invoke(app, ["verify", str(tmp_path / files[-1].filename)])
    assert f"{len(json.loads(whole)['rolls'])} rolls checked and found right" in result.stdout


async def test_verify_tells_a_backup_from_a_compressed_export(server, tmp_path):
    await server.begin(BROADSIDES)
    (tmp_path / "backup.gz").write_bytes(await (await server.gm.slash("gm backup")).attachments[0].read())
    assert "looks like a backup" in CliRunner().invoke(app, ["verify", str(tmp_path / "backup.gz")]).stderr


async def test_a_channel_posts_file_over_the_limit_is_compressed(server, monkeypatch):
    await server.begin(BROADSIDES)
    monkeypatch.setattr(uploads, "LIMIT", 1000)
    await server.gm.confirm("gm end")
    page = server.posts()[-1].attachments[-1]
    assert page.filename == "airboss-report.html.gz"
    assert b"</html>" in gzip.decompress(await page.read())


async def test_a_backup_whose_upload_fails_is_kept_for_its_gm_alone(server):
    await server.begin(BROADSIDES)
    server.env.inject_error("PATCH", EDITS, status=504)
    assert (await server.gm.slash("gm backup")).attachments == []
    notice = server.posts()[-1]
    assert server.pinged(notice) == {server.gm.id}
    assert (await server.red.actor.click(notice, label="Show me")).followups == []
    [late] = (await server.gm.actor.click(notice, label="Show me")).followups
    assert late.ephemeral
    assert b"airboss backup" in gzip.decompress(await late.attachments[0].read())


async def test_a_kept_file_that_fails_again_is_given_up(server):
    await server.begin(BROADSIDES)
    server.env.inject_error("PATCH", EDITS, status=504, times=2)
    await server.gm.slash("gm backup")
    _, apology = (await server.gm.actor.slash(server.channel, "status")).followups
    assert "could not be uploaded" in apology.content
    assert (await server.gm.actor.slash(server.channel, "status")).followups == []
