"""A database that is put back from a copy uses no dice that have been posted, and its old buttons do no harm."""

import json

import discord
import pytest

from bot.core.errors import BadFile
from bot.referee.records import verify
from bot.storage.copying import copy_database, restore_database
from tests.chat.scenarios import BROADSIDES

NOTICE = "has put its games back from a copy"


def notices(server):
    return [post.content for post in server.posts() if NOTICE in post.content]


@pytest.mark.parametrize("by_hand", [False, True])
async def test_the_secrets_in_a_copy_are_retired_once_and_its_dice_can_still_be_checked(server, tmp_path, by_hand):
    await server.begin(BROADSIDES)
    await server.red.slash("roll", dice="2d6")
    copy_database(server.path, copy := tmp_path / "nightly.db")
    await server.restart()
    assert notices(server) == []
    await server.gm.confirm("gm end")
    [posted] = (await server.export())["dice"]
    server.path = copy if by_hand else tmp_path / "restored.db"
    if not by_hand:
        restore_database(copy, server.path, tmp_path / "aside.db")
    await server.restart()
    await server.restart()
    retired, new = (await server.export())["dice"]
    assert (retired, new["secret"]) == (posted, None)
    [notice] = notices(server)
    assert new["hash"] in notice and new["hash"] in server.board().content
    await server.ready_all()
    await server.gm.confirm("gm end")
    record = await server.export()
    house_roll, *later = record["rolls"]
    assert (house_roll["hash"], {roll["hash"] for roll in later}) == (posted["hash"], {new["hash"]})
    verdict = verify.verify(verify.read(json.dumps(record).encode()))
    assert (verdict.faults, verdict.findings) == ([], [f"{len(record['rolls'])} rolls checked and found right."])


async def test_an_old_delete_button_does_not_reach_the_game_that_has_its_id_now(server, tmp_path):
    copy_database(server.path, copy := tmp_path / "nightly.db")
    admins = server.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    admin = server.member("admin", server.gm_role, admins)
    await admin.slash("game new", scenario="first-contact")
    question = await admin.slash("game delete")
    server.path = copy
    await server.restart()
    other = server.neighbour(shard=0)
    await other.open(BROADSIDES)
    await admin.click(question, "Delete the game")
    assert "no game" not in await other.gm.say("status")


def test_a_file_that_is_no_database_is_refused_by_name(tmp_path):
    (junk := tmp_path / "junk.db").write_text("not a database" * 100)
    with pytest.raises(BadFile, match=r"junk\.db cannot be restored"):
        restore_database(junk, tmp_path / "live.db", tmp_path / "aside.db")
