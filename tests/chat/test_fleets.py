import threading

import pytest

from bot.games import GAMES
from tests.chat.harness import menus, values
from tests.games.fullthrust.ship_files import SHARE_CODE, WORN, as_file, built, catalogue, managed, managed_fleet, swarm

HERON = ("SSD.json", as_file(built()))  # 290 points
GRASER = ("SSD.json", as_file(built({"name": "graser", "class": 2})))
BOOK = ("book.json", catalogue(managed(), managed(id="fb:test:stork", name="Stork")))


@pytest.fixture
async def lobby(server):
    await server.gm.slash("game new", points=1000)
    await server.blue.slash("game join", side="Blue")
    await server.red.slash("game join", side="Red")
    return server


async def tags(server):
    return [unit["tag"] for unit in (await server.export())["units"]]


async def test_an_empty_battle_can_be_looked_at_and_not_started(lobby):
    assert "up to 1000 points" in lobby.board().content
    assert await tags(lobby) == []
    await lobby.spectator.slash("map")
    assert "B1" in await lobby.spectator.say("unit", unit="B1")
    assert "0 ships" in await lobby.spectator.say("fleet list")
    assert "no ships" in await lobby.blue.say("fleet export")
    assert "**Red** has no ships" in await lobby.gm.say("game start")


async def test_from_files_to_the_first_turn(lobby):
    added = await lobby.blue.say("fleet add", file=HERON)
    assert "mass 85, 290 points" in added and "hull 7/7/6/6" in added
    assert "Émile" in await lobby.red.say("fleet add", code=f"https://builder.example/?ship={SHARE_CODE}")
    assert "Blue 290, Red 50" in lobby.board().content
    await lobby.spectator.slash("unit", unit="Heron")
    await lobby.gm.slash("game start")
    assert "settled" in await lobby.blue.say("fleet add", ships="destroyer")
    assert await lobby.blue.complete("fleet deploy", "text", "B1")
    await lobby.blue.slash("fleet deploy", text="B1 deploy 10,20 course 2 velocity 4")
    assert (await lobby.unit("B1"))["y"] != 20
    await lobby.ready_all()
    ship = await lobby.unit("B1")
    assert (ship["x"], ship["y"], ship["course"], ship["velocity"]) == (10, 20, 2, 4)


async def test_a_catalogue_is_picked_from_and_the_rest_is_forgotten_at_the_start(lobby):
    offer = await lobby.blue.slash("fleet add", file=BOOK)
    assert await tags(lobby) == []
    assert values(offer, "uploaded") == ["Egret", "Stork"]
    assert "destroyer" in values(offer, "bundled")
    assert "Egret" not in values(offer, "bundled")
    await lobby.restart()
    assert menus(await lobby.blue.select(offer, "uploaded", "Egret"))
    assert "egret, 2 Stork" in await lobby.blue.complete("fleet add", "ships", "egret, 2 st")
    assert "no design called" in await lobby.red.say("fleet add", ships="Egret")
    fleet = managed_fleet({"name": "Snowy", "design_id": "fb:test:egret"})
    assert "catalogue" in await lobby.red.say("fleet add", file=("a.FTFleet", fleet))
    assert "B2 Snowy" in await lobby.blue.say("fleet add", file=("a.FTFleet", fleet))
    await lobby.red.slash("fleet add", ships="destroyer x2")
    await lobby.gm.slash("game start")
    match = await lobby.env.bot.referee.match(lobby.channel.id)
    assert match.info.phase == "playing"
    assert "Stork" not in match.state.model_dump_json()


async def test_the_gm_rules_on_what_is_not_supported(lobby):
    assert "Not supported: graser 2" in await lobby.blue.say("fleet add", file=GRASER, ships="2 Heron")
    await lobby.red.slash("fleet add", file=HERON)
    assert "no ruling yet on B1, B2" in await lobby.gm.say("game start")
    assert "Only this game's GM" in await lobby.blue.say("fleet allow")
    assert "without: graser 2" in await lobby.gm.say("fleet allow", ships="B1")
    assert "yet to rule on B2" in lobby.board().content
    await lobby.gm.slash("fleet remove", ships="B2")
    assert "has started" in await lobby.gm.say("game start")
    assert "B1 will fly incomplete" in lobby.posts()[-1].content


async def test_fighters_and_racks_count_towards_the_limit(lobby):
    carrier = ("SSD.json", as_file(built({"name": "hangar"}, mass=94, fighters=[{"type": "standard"}])))
    await lobby.red.slash("fleet add", file=HERON)
    await lobby.blue.slash("fleet add", file=carrier)
    plain_fighters = (await lobby.unit("B1"))["points"] + 18
    await lobby.gm.slash("game settings", option="points_limit", value=str(plain_fighters))
    assert "24 over the limit" in await lobby.blue.say("fleet loadout", unit="BF1", text="standard with 1 missile")
    assert "24 over the limit" in await lobby.gm.say("game start")
    await lobby.gm.slash("game settings", option="rack points", value="0, 12, 24")
    assert "has started" in await lobby.gm.say("game start")


async def test_load_outs_survive_an_export(lobby):
    await lobby.blue.slash("fleet add", ships="arsenal, 2 phalon-dart, light-carrier")
    assert "magazine-a 1 + 2 er" in await lobby.blue.complete("fleet loadout", "text", "mag", unit="B1")
    assert "attack with 2 torpedo-sr" in await lobby.blue.complete("fleet loadout", "text", "attack w", unit="BF1")
    assert "holds 8" in await lobby.blue.say("fleet loadout", unit="B1", text="magazine 3 er")
    await lobby.blue.slash("fleet loadout", unit="B1", text="magazine 1 + 2 er")
    await lobby.blue.slash("fleet loadout", unit="B2", text="pulser L; pulser-b close")
    await lobby.blue.slash("fleet loadout", unit="B4", text="hangar-a empty; hangar-b fast attack with 2 torpedo-sr")
    saved = await (await lobby.blue.slash("fleet export")).attachments[0].read()
    await lobby.red.slash("fleet add", file=("fleet.toml", saved))
    units = {unit["tag"]: unit for unit in (await lobby.export())["units"]}
    for side in "BR":
        magazine = units[f"{side}1"]["systems"][-1]
        assert (magazine["loads"], magazine["extended"]) == (1, 2)
        assert [[each["rating"] for each in units[side + n]["systems"][-2:]] for n in "23"] == [[3, 1], [2, 1]]
        assert (units[f"{side}F1"]["hangar"], units[f"{side}F1"]["load"]) == ("hangar-b", {"torpedo-sr": 2})
        assert f"{side}F2" not in units


async def test_a_fleet_is_its_own_players_and_the_gm_picks_ships_for_the_rest(server):
    await server.gm.slash("game new", sides=3, turns=5)
    await server.blue.slash("game join", side="Blue")
    await server.gm.slash("game computer", side="Red")
    await server.blue.slash("fleet add", ships="3 destroyers")
    assert "/game join" in await server.spectator.say("fleet add", ships="destroyer")
    assert "its own players" in await server.blue.say("fleet add", ships="destroyer", side="Red")
    assert "its own players" in await server.gm.say("fleet add", ships="destroyer", side="Blue")
    assert "Red, Green" in await server.gm.say("fleet add", ships="destroyer")
    for side in ("Red", "Green"):
        await server.gm.slash("fleet add", ships="destroyer", side=side)
    assert "its own players" in await server.blue.say("fleet remove", ships="B1 R1")
    await server.blue.slash("fleet remove", ships="b1 b3")
    await server.gm.slash("fleet remove", ships="all", side="Green")
    assert await tags(server) == ["B2", "R1"]


async def test_a_bad_file_or_pick_adds_nothing(lobby):
    assert "not valid JSON" in await lobby.blue.say("fleet add", file=("a.json", b"{oops"))
    assert "share code" in await lobby.blue.say("fleet add", code="my ship")
    assert "could be" in await lobby.blue.say("fleet add", ships="destroyer, kravak")
    assert await tags(lobby) == []


async def test_names_stay_text(lobby):
    added = await lobby.blue.say("fleet add", file=("a.json", as_file(built({"name": "**@here**"}, name="@everyone"))))
    assert "@everyone" not in added and "@here" not in added


async def test_options_are_set_before_the_start_and_shown_on_the_board(server):
    await server.open()
    assert "set by its scenario" in await server.gm.say("fleet add", ships="destroyer", side="Red")
    assert "Steadfast" in await server.spectator.say("fleet list")
    assert set(await server.gm.complete("game settings", "value", "", option="movement")) == {"cinematic", "vector"}
    assert "core_systems" in await server.gm.complete("game settings", "option", "core")
    assert "Only this game's GM" in await server.blue.say("game settings", option="movement", value="vector")
    assert "cinematic" in await server.gm.say("game settings", option="movement", value="warp")
    await server.gm.slash("game settings", option="movement", value="Vector", pace="express")
    assert "movement = vector" in server.board().content and "express" in server.board().content
    assert (await server.unit("B1"))["drift"] == 90
    assert "`movement`: vector" in await server.spectator.say("game settings")
    await server.gm.slash("game computer", side="Red")
    await server.blue.slash("game join")
    await server.gm.slash("game start")
    assert "settled" in await server.gm.say("game settings", option="aft_fire", value="on")


async def test_a_mistyped_pick_keeps_the_file_and_suggests_the_name(server):
    design = b'[designs.Harrier]\nmass = 20\nhull = 6\nthrust = 4\nsystems = ["fcs", "beam2"]\n'
    await server.gm.slash("game new")
    await server.blue.slash("game join")
    assert "Did you mean Harrier" in await server.blue.say("fleet add", file=("ships.toml", design), ships="2 Harier")
    await server.blue.slash("fleet add", ships="2 Harrier")
    assert [unit["design"] for unit in (await server.export())["units"]] == ["Harrier", "Harrier"]


async def test_survivors_go_on_to_the_next_battle_in_the_same_channel(server):
    await server.begin("carrier-strike", "express")
    await server.blue.slash("orders", text="B4 salvo 40,44; B1 launch BF1")
    await server.play_until("Turn 2")
    harm = "B3 hull 12 armour 0 damage drive wreck torpedo; BF1 strength 2; destroy B5; remove B6"
    await server.gm.slash("gm edit", text=harm, reason="a hard fight")
    before = {unit["tag"]: unit for unit in (await server.export())["units"]}
    await server.red.confirm("game concede")
    reply = await server.blue.slash("fleet export")
    assert "5 ships" in reply.content and "destroyed: B5" in reply.content
    saved = await reply.attachments[0].read()
    await server.gm.slash("game new")
    await server.blue.slash("game join", side="Blue")
    await server.red.slash("game join", side="Red")
    await server.blue.slash("fleet add", file=("fleet.toml", saved))
    await server.red.slash("fleet add", file=("fleet.toml", saved.replace(b'damaged = ["drive"]', b"")))
    await server.gm.slash("game start")
    after = {unit["tag"]: unit for unit in (await server.export())["units"]}
    assert (after["B5"]["name"], after["BF1"]["strength"], after["BF1"]["status"]) == ("Merlin", 2, "aboard")
    assert after["B4"]["systems"][-1]["loads"] == before["B4"]["systems"][-1]["loads"] < 4
    worth = before["B3"]["points"] - before["B3"]["points"] // 4  # 12 of its 24 boxes are gone
    sheet = await server.spectator.say("unit", unit="B3")
    assert f"{worth} points" in sheet and "Hull 12/21, armour 0/3" in sheet and "Damaged: drive, torpedo-a" in sheet
    assert "Damaged: torpedo-a" in await server.spectator.say("unit", unit="R3")
    await server.play_until("1A")
    await server.gm.slash("gm edit", text="destroy B3", reason="scuttled")
    assert (await server.export())["scores"]["Red"] == worth


async def test_a_scenarios_load_outs_can_be_changed_until_the_start(server):
    await server.open("carrier-strike")
    await server.blue.slash("game join", side="Blue")
    await server.red.slash("game join", side="Red")
    assert "its own players" in await server.red.say("fleet loadout", unit="BF1", text="empty")
    await server.blue.slash("fleet loadout", unit="BF1", text="standard with 1 missile")
    assert "**Blue** has changed its load-outs" in server.board().content
    await server.gm.slash("game start")
    assert [(await server.unit(tag))["load"] for tag in ("BF1", "RF1")] == [{"missile": 1}, {}]
    assert (await server.unit("B1"))["x"] == 14
    assert "settled" in await server.blue.say("fleet loadout", unit="BF1", text="heavy")


async def test_a_survivor_that_is_picked_by_name_or_from_the_menu_keeps_its_damage(lobby):
    assert "Did you mean Jackal" in await lobby.blue.say("fleet add", file=("left.toml", WORN.encode()), ships="Jackel")
    await lobby.restart()
    assert "1 Jackal" in await lobby.blue.complete("fleet add", "ships", "ja")
    offer = await lobby.blue.slash("fleet add")
    assert values(offer, "uploaded") == ["Jackal", "raider"]
    assert "8 hull lost" in (await lobby.blue.select(offer, "uploaded", "Jackal")).content
    await lobby.red.slash("fleet add", file=("left.toml", WORN.encode()), ships="raider")
    for tag in ("B1", "R1"):
        assert "Hull 12/20" in await lobby.spectator.say("unit", unit=tag)


async def test_a_battle_is_limited_in_its_systems_and_a_stored_one_over_the_limit_plays_on(lobby, monkeypatch):
    assert "10,000 systems in all" in await lobby.blue.say("fleet add", file=("huge.toml", swarm(499)))
    await lobby.gm.slash("game settings", option="points_limit", value="5000")
    await lobby.blue.slash("fleet add", ships="3 destroyer")
    await lobby.red.slash("fleet add", ships="destroyer")
    monkeypatch.setattr("bot.games.fullthrust.fleets.limits.MOST_SYSTEMS_IN_ALL", 1)
    await lobby.restart()
    assert "systems in all" in await lobby.red.say("fleet add", ships="destroyer")
    await lobby.blue.slash("fleet remove", ships="B3")
    await lobby.gm.slash("game start")
    await lobby.play_until("Turn 2")
    assert await tags(lobby) == ["B1", "B2", "R1"]


@pytest.mark.usefixtures("real_threads")
async def test_no_fleet_command_works_on_the_event_loop(lobby, monkeypatch):
    threads, fleets = {}, GAMES["fullthrust"].fleets

    def watched(name, method):
        def call(*arguments):
            threads.setdefault(name, set()).add(threading.current_thread())
            return method(*arguments)

        return call

    names = {"add", "offers", "complete_picks", "complete_loadout", "describe", "export"}
    for name in names:
        monkeypatch.setattr(fleets, name, watched(name, getattr(fleets, name)))
    await lobby.blue.slash("fleet add", ships="light-carrier")
    for command in ("fleet add", "fleet list", "fleet export"):
        await lobby.blue.slash(command)
    await lobby.blue.complete("fleet add", "ships", "")
    await lobby.blue.complete("fleet loadout", "text", "", unit="B1")
    assert set(threads) == names
    assert not any(threading.current_thread() in used for used in threads.values())


async def test_a_ship_file_given_as_a_scenario_is_not_called_bad_toml(server):
    said = await server.gm.say("game new", file=("ship.txt", b"```json\n%b\n```" % HERON[1]))
    assert "is JSON" in said and "/fleet add" in said
