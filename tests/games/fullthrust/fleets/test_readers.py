import pytest

from bot.core.errors import BadFile
from bot.core.text import plain
from bot.games.fullthrust.fleets.readers import read_code, read_file, share_code
from tests.games.fullthrust.ship_files import SHARE_CODE, as_file, built, catalogue, managed, managed_fleet, saved


def design(data):
    [ship_class] = read_file(as_file(data)).classes
    return ship_class.design


def systems(data):
    return {system.label: system for system in design(data).fit_out()}


@pytest.mark.parametrize("data", [built(), {"kind": "FTDesign", "design": managed()}], ids=["builder", "manager"])
def test_both_tools_give_the_published_design(data):
    made, fitted = design(data), systems(data)
    assert (made.points, made.mass_used, made.rows, made.unsupported) == (290, 85, [7, 7, 6, 6], [])
    assert (fitted["magazine-a"].loads, fitted["salvo-a"].magazine) == (3, "magazine-a")
    assert (set(fitted["salvo-a"].arcs), set(fitted["beam3-b"].arcs)) == ({"AP", "FP", "F"}, {"F", "FS"})


def test_armour_comes_innermost_first_in_both_tools_and_old_layers_are_bare_numbers():
    files = [built(armour=[[8, 0], [4, 0]]), built(armour=[8, 4]), managed(armour=12, armour_layers=[8, 4])]
    assert [design(data).armour for data in files] == [[4, 8]] * 3


def test_each_launcher_keeps_its_own_magazine():
    launcher = {"name": "salvoLauncher", "leftArc": "F", "numArcs": 3}
    magazines = [{"name": "magazine", "id": "x"}, {"name": "magazine", "id": "y", "capacity": 4, "modifier": "er"}]
    fitted = systems(built(systems=magazines, ordnance=[launcher | {"magazine": "y"}]))
    magazine = fitted[fitted["salvo-a"].magazine]
    assert (magazine.loads, magazine.extended, magazine.mass) == (0, 4, 12)


def test_an_old_rack_faces_forward_and_a_submunition_keeps_its_middle_arc():
    data = built({"name": "submunition", "leftArc": "F", "numArcs": 3}, ordnance=[{"name": "salvo"}])
    assert (set(systems(data)["rack-a"].arcs), systems(data)["submunition-a"].arcs) == ({"FP", "F", "FS"}, ("FS",))
    assert "middle" in read_file(as_file(data)).classes[0].remarks[0]


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (built(*[{"name": "graser", "class": 2, "leftArc": "F", "numArcs": 3}] * 2), "2 × graser 2"),
        (built({"name": "torpedoPulse", "modifier": "long", "leftArc": "F", "numArcs": 1}), "long on its torpedoPulse"),
        (built({"name": "needle", "class": 2, "leftArc": "F", "numArcs": 1}), "class 2 on its needle"),
        (built({"name": "needle", "class": 1, "leftArc": "F", "numArcs": 2}), "needle F FS"),
        (built({"name": "screen", "area": True}), "area on its screen"),
        (built({"name": "fireControl", "advanced": True}), "advanced on its fireControl"),
        (built(orientation="beta"), "beta orientation"),
        (built(flawed=True), "flawed"),
        (built(hull={"points": 26, "rows": 3}), "3 rows"),
        (built(hull={"points": 26, "stealth": "1"}), "stealth 1"),
        (built(armour=[[2, 3]]), "regenerating armour"),
        (built(gunboatSquadrons=[{"boats": []}]), "gunboatSquadrons"),
        (built({"name": "hangar"}, fighters=[{"type": "graser"}]), "graser fighters"),
        (built({"name": "hangar"}, fighters=[{"type": "attack", "mods": ["robot"]}]), "robot on its fighters"),
        (built(fighters=[{"type": "standard"}]), "no hangar"),
        (built(systems=[]), "salvo launcher with no magazine"),
        (managed({"type": "nova_cannon", "arcs": ["F"]}), "nova cannon"),
        (managed(streamlining="full"), "streamlining full"),
        (saved(hull_rows=3), "a hull of 3 rows"),
        (saved(stealth_hull=1), "stealth_hull 1"),
    ],
)
def test_what_is_not_supported_is_named(data, named):
    [only] = design(data).unsupported
    assert named in only


def test_a_builder_fleet_is_a_force_only_if_it_repeats_a_class():
    ships = [built(), built(name="Bittern")]
    assert read_file(as_file({"ships": ships})).ships == []
    assert [ship.name for ship in read_file(as_file({"ships": [*ships, built()]})).ships] == [
        "Heron",
        "Bittern",
        "Heron",
    ]
    presets = read_file(as_file([{"ships": ships}, {"ships": [built(mass=90)]}]))
    assert [each.name for each in presets.classes] == ["Heron", "Bittern", "Heron (2)"]


@pytest.mark.parametrize(
    "typed",
    [
        SHARE_CODE,
        f" <https://builder.example/?ship={SHARE_CODE}> ",
        f"https://builder.example/?ship={SHARE_CODE.replace('+', '%2B')}&x=1",
        SHARE_CODE.replace("+", " "),
    ],
)
def test_a_share_code_is_read_however_it_is_pasted(typed):
    [ship] = read_code(typed).ships
    assert (ship.name, ship.design.points) == ("Émile 🚀", 20 + 2 * 6 + 2 * 4 + 4 + 6)


def test_a_share_code_may_not_be_cut_short_or_inflate_without_limit(monkeypatch):
    for typed in (SHARE_CODE[:100], "hello!", "", "https://builder.example/"):
        with pytest.raises(BadFile, match="not a whole share code"):
            read_code(typed)
    monkeypatch.setattr(share_code, "MOST_INFLATED", 100)
    with pytest.raises(BadFile, match="unpacks to over"):
        read_code(SHARE_CODE)


def test_a_managed_fleet_needs_the_catalogue_for_its_book_ships():
    loadout = {"magazines": [{"magazine": "m", "salvos": ["er", "er"]}]}
    fleet = managed_fleet(
        {"name": "Snowy", "design_id": "fb:test:egret", "loadout": loadout, "damage": {"hull": 0, "systems_out": []}},
        {"name": "Own", "design_id": "mine", "damage": {"hull": 3}},
        {"name": "Lost", "design_id": "mine", "status": "destroyed"},
        designs=[managed(id="mine", name="Crane")],
    )
    with pytest.raises(BadFile, match=r"fb:test:egret.*\n.*catalogue"):
        read_file(fleet)
    reading = read_file(fleet, read_file(catalogue(managed())).classes)
    snowy, own = reading.ships
    assert (snowy.design.points, snowy.design.fit_out()[-1].extended, snowy.design.unsupported) == (290, 2, [])
    assert (own.wear.hull_lost, own.design.unsupported) == (3, [])
    assert "Lost is left out" in plain(reading.notes[0])


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b"", "empty"),
        (b"{}", "no ship, fleet or catalogue"),
        (b'{"mass": 1, "mass": 2}', "comes twice"),
        (as_file(built())[:-9], "not valid JSON"),
        (b'{"a":' * 100_000, "nested too deeply"),
        (as_file(managed(streamlining="\ud800")), "not valid JSON"),
        (b"// mine\n" + as_file(built()), "starts with a comment"),
        (b"PK\x03\x04\xff", "zip"),
        (b"\x89PNG\xff", "UTF-8"),
        (as_file({"firecons": [1], "thrust": 4}), "ftDamage"),
        (as_file(built(mass="big")), "mass: Input should be a valid integer"),
        (as_file(built(mass=0)), "Heron"),
        (as_file(built({"name": "beam", "leftArc": "P"})), "weapons.9.leftArc"),
        (catalogue(managed(ruleset="ftcd")), "ftcd rules"),
        (catalogue(managed({"type": "beam", "arcs": ["P"]}, ruleset="ft2")), "ft2 rules"),
        (b'game = "chess"', "chess"),
        (b'[designs.a]\nmass = 9\nhull = 2\nthrust = 2\n[[ships]]\ndesign = "b"', "the design 'b'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_foreign_or_broken_file_is_refused_with_its_cause(source, cause):
    with pytest.raises(BadFile) as refused:
        read_file(source)
    assert cause in plain(str(refused.value))


def test_a_design_that_a_player_saved_needs_no_ruling():
    fleet = managed_fleet({"design_id": "0123456789ab"}, designs=[saved()])
    for file in (as_file({"schema_version": 2, "kind": "FTDesign", "design": saved(), "factions": []}), fleet):
        [ship] = read_file(file).ships
        assert (ship.design.points, ship.design.unsupported, ship.ship_class.remarks) == (290, [], [])


@pytest.mark.parametrize("data", [saved(source={"kind": "catalog", "npv_book": 0}), built(points=0)])
def test_a_price_of_0_is_no_price(data):
    assert read_file(as_file(data)).classes[0].quoted is None


def test_unused_mass_is_free_and_needs_no_ruling():
    old, bare = design(saved({"type": "age_penalty", "mass": 1}, tmf=84)), design(saved(tmf=84))
    assert (old, old.unsupported) == (bare, [])


def test_layers_that_are_all_empty_leave_the_total_armour():
    assert design(saved(armour=4, armour_layers=[0, 0])).armour == [4]


@pytest.mark.parametrize(
    ("bay", "mass", "points"),
    [
        ({"type": "tender", "capacity": 20}, 30, 90),
        ({"type": "tender", "capacity": 20, "ratio": 1}, 20, 60),
        ({"type": "boat", "capacity": 2, "ratio": 2}, 4, 12),
        ({"type": "tender", "capacity": 2.5}, 4, 12),
        ({"type": "passenger", "capacity": 20, "ratio": 0.5}, 10, 0),
        ({"type": "cargo", "capacity": 20, "ratio": 0}, 0, 0),
    ],
)
def test_a_bays_mass_is_its_capacity_times_its_ratio(bay, mass, points):
    made = design(built({"name": "bay", **bay}))
    assert (made.mass_used - 85, made.points - 290, made.unsupported) == (mass, points, [])
    assert type(made).model_validate_json(made.model_dump_json()) == made


def test_one_design_that_cannot_fly_does_not_hold_back_its_catalogue():
    reading = read_file(catalogue(saved(name="Sketch", hull_boxes=0), managed()))
    assert [each.name for each in reading.classes] == ["Egret"]
    assert "Sketch" in reading.notes[0]
    with pytest.raises(BadFile, match="No design in this catalogue"):
        read_file(catalogue(saved(hull_boxes=0)))


def test_a_managed_fleet_links_just_the_catalogues_that_it_needs():
    with pytest.raises(BadFile) as refused:
        read_file(managed_fleet(*({"design_id": id} for id in ("fb:fb1:a", "fb:fb1:b", "fb:fb2:ph-c"))))
    links = [line.strip("- <>") for line in str(refused.value).splitlines() if "https://" in line]
    assert [link.rpartition("/data/catalog/")[2] for link in links] == ["fb_fb1.json", "fb_fb2_phalon.json"]


def test_a_managed_ship_brings_its_damage_and_its_groups_keep_their_hangars():
    extra = [{"uid": "g", "type": "hangar"}, {"uid": "h", "type": "hangar", "bays": 2}]
    extra += [{"uid": "r", "type": "sm_rack", "arcs": ["F"]}, {"uid": "p", "type": "pds"}]
    loadout = {"fighters": [{"hangar": "h", "type": "long_range"}, {"hangar": "h", "type": "heavy"}]}
    damage = {"hull": 5, "armour": 3, "drive_hits": 1, "systems_out": ["p", "l"], "one_shot_used": ["r"]}
    damage |= {"fighters_lost": {"h": 8}, "salvos_spent": {"m": 2}}
    ships = [{"design_id": "0123456789ab", "loadout": loadout, "damage": each} for each in (damage, {"hull": 26})]
    reading = read_file(managed_fleet(*ships, designs=[saved(*extra, armour=6, armour_layers=[4, 2])]))
    [ship] = reading.ships
    assert list(map(str, ship.design.fighters)) == ["empty", "long-range", "heavy"]
    assert ship.wear.model_dump(exclude_defaults=True) == {
        "hull_lost": 5,
        "armour_lost": [2, 1],
        "damaged": ["drive", "pds-d", "salvo-a"],
        "spent": ["rack-a"],
        "salvoes_left": {"magazine-a": "1"},
        "fighters_left": {"hangar-b": 0, "hangar-c": 4},
    }
    ship.wear.check(ship.design)
    assert "no hull left" in reading.notes[0]


@pytest.mark.parametrize(
    "source",
    [
        as_file({"name": "Screen", "ships": [{"id": 1, "class": "Sloop"}]}),
        as_file({"name": "Raid", "fleets": ["north.json"]}),
        as_file({"name": "Sloop", "mass": 20, "hull": 6}),
        as_file({"fleet": "Home", "designs": ["sloop"]}),
        as_file([{"class": "Sloop"}]),
        as_file({"kind": "FTCampaign", "fleets": []}),
        b"name,mass\nSloop,20\n",
        b"name: Sloop\nmass: 20\n",
        b'<?xml version="1.0"?>\n<ship\nmass="20"/>',
        b"[tool]\nname = 1",
    ],
)
def test_another_tools_file_is_refused_with_the_list_of_formats(source):
    with pytest.raises(BadFile, match=r"(?s)not a format that Airboss reads.*ship builder.*Fleet Manager.*TOML"):
        read_file(source)


@pytest.mark.parametrize(
    "form", ["```json\n{}\n```\n", "```\r\n{}\r\n```", "```{}```", "```JSON {}```", "My ship:\n```js\n{}\n```\nThanks!"]
)
def test_a_ship_is_read_from_inside_a_code_fence(form):
    text = form.format(as_file(built(notes="```\nx\n```")).decode())
    assert [each.ships[0].design.points for each in (read_file(text.encode()), read_code(text))] == [290, 290]


def test_a_share_code_and_our_own_file_are_read_from_a_fence_and_a_fence_inside_a_file_is_text():
    own = "[designs.a]\nmass = 9\nhull = 2\nthrust = 2\n"
    texts = [
        f"```\n{SHARE_CODE}\n```",
        f"`{SHARE_CODE}`",
        f"```toml\n{own}```",
        f"name = '```'\n{own}",
        f"# ```\n{own}",
    ]
    assert [read_file(text.encode()).ships[0].design.mass for text in texts] == [20, 20, 9, 9, 9]


@pytest.mark.parametrize("data", [built({"name": "FIRECONTROL"}), managed({"type": "Fire_Control"})])
def test_a_systems_name_may_be_in_any_case(data):
    assert (design(data).count({"fcs"}), design(data).unsupported) == (3, [])
