"""Dice whose faces a test gives. `conftest.py` fails a test that leaves any unused, or that rolls others."""

INITIATIVE = {"initiative Blue": "5", "initiative Red": "3", "initiative Green": "2"}


class Script:
    """Maps a roll, such as "fire B1 beam2-a" or just "fire B1", to faces such as "2 6>4", where `>` is a re-roll.

    A face with a `?` need not be rolled: "6>6?" shows that a 6 earns no re-roll, since one would change the result.

    A key ending in "#1" is for that occurrence alone: a second roll-off, or the check on hull row 1. Unless the
    script says otherwise, the initiative goes to Blue, Red and Green in that order.
    """

    of_this_test = []

    def __init__(self, faces):
        self.faces = {}
        self.unused = {}  # for each entry as it was given, the places of its faces that have not been rolled
        self.unscripted = set()
        self.load(faces)
        Script.of_this_test.append(self)

    def load(self, faces):
        """Add entries, or replace them for the rolls to come."""
        self.faces |= faces
        for key, text in faces.items():
            chains = enumerate(_chains(text))
            self.unused[key, text] = {
                (die, depth) for die, chain in chains for depth, face in enumerate(chain) if "?" not in face
            }

    def throw(self, identity, die, depth):
        """The face of one die. One that is not in the script shows a 1."""
        roller = f"{identity.purpose} {identity.unit}"
        mount = f"{roller} {identity.mount}".strip()
        key = next((key for key in (f"{mount}#{identity.occurrence}", mount, roller) if key in self.faces), None)
        if key is None and roller in INITIATIVE:
            return int(INITIATIVE[roller])
        chains = _chains(self.faces.get(key, ""))
        if die >= len(chains) or depth >= len(chains[die]):
            self.unscripted.add(mount)
            return 1
        self.unused[key, self.faces[key]].discard((die, depth))
        return int(chains[die][depth].removesuffix("?"))


def _chains(text):
    return [chain.split(">") for chain in text.split()]
