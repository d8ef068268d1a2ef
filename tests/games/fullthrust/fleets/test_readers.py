import pytest

from bot.core.errors import BadFile
from bot.core.text import plain
from bot.games.fullthrust.fleets.readers import read_code, read_file, share_code
from tests.games.fullthrust.ship_files import SHARE_CODE, as_file, built, catalogue, managed, managed_fleet


def design(data):
    [blueprint] = read_file(as_file(data)).blueprints
    return blueprint.design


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
    assert "middle" in read_file(as_file(data)).blueprints[0].remarks[0]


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
    assert [each.name for each in presets.blueprints] == ["Heron", "Bittern", "Heron (2)"]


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
    with pytest.raises(BadFile, match=r"fb:test:egret.*catalogue"):
        read_file(fleet)
    reading = read_file(fleet, read_file(catalogue(managed())).blueprints)
    snowy, own = reading.ships
    assert (snowy.design.points, snowy.design.fit_out()[-1].extended, snowy.design.unsupported) == (290, 2, [])
    assert "damage" in own.design.unsupported[0]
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
