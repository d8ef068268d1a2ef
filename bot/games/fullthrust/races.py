"""The races, each as the traits that set its ships apart. The rules ask for a trait, and never for a race."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Traits:
    """How a ship works in play."""

    uses_power: bool = False  # it splits its generators' power each turn, to pay for thrust, screens and shots
    has_biomass: bool = False  # its hull is flesh that it can spend, and it has no crew
    regrows: bool = False  # it repairs with power and biomass, in place of damage control parties
    grows_drones: bool = False  # it grows its fighters in play, and reabsorbs them when they land


CREWED = Traits()
LIVING = Traits(uses_power=True, has_biomass=True, regrows=True, grows_drones=True)


@dataclass(frozen=True, slots=True)
class Race:
    title: str
    traits: Traits = CREWED
    advanced_drive: bool = False  # it can turn with all its thrust, unless its design says otherwise
    kinetic_fighters: bool = False


RACES = {
    "human": Race("Human"),
    "kravak": Race("Kra'Vak", advanced_drive=True, kinetic_fighters=True),
    "phalon": Race("Phalon"),
    "savasku": Race("Sa'Vasku", LIVING, advanced_drive=True),
}
