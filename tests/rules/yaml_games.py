"""Small games in our own format."""

from rules.formats.game_file import read_game

GAME = """
format: 1
name: Skirmish
system:
  traits: [Core, Rare, Hero, Solitary, Attached]
  detachments:
    - name: Band
      slots: [Core]
"""


def game_data(units, rules=""):
    """`units` is the YAML of the units of the one faction, Orcs."""
    files = {
        "game.yaml": f"{GAME}rules: [{rules}]\n",
        "orcs.yaml": f"name: Orcs\nunits: [{units}]\n",
    }
    return read_game({name: text.encode() for name, text in files.items()})
