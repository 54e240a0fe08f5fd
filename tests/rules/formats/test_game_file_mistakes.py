"""A mistake in a game's files names its file, its line and its cause."""

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import InputError
from rules.formats.game_file import read_attached_rules, read_game
from tests.rules.formats.test_game_file import BANNER, EXAMPLE, GAME, REIVERS


def refusal(files):
    with pytest.raises(InputError) as caught:
        read_game(files)
    return str(caught.value)


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("points: 60", "pionts: 60", "no key “pionts” here. Did you mean points"),
        ("points: 60", "points: sixty", "“points” must be a number"),
        ("points: 60", "points: 1,500", "not “1,500”"),
        ("points: 60", "points: 1:30", "not “1:30”"),
        ("points: 60", "points: .inf", "must be a number"),
        ("points: 60", "points:", "not empty"),
        ("points: 60", "points: [60]", "not a list"),
        ("points: 60", "slot: Warbands", "“slot” is given twice"),
        ("points: 60", "hidden: maybe", "true or false"),
        ("points: 60", "kind: hero", "“kind” must be unit, model"),
        ("points: 60", "points: !!python/name:len", "tags are not used"),
        ("points: 60", "text: Note: brave", "put text that has a colon in quotes"),
        ("points: 60", "points: *price", "alias *price"),
        ("points: 60", "text: a\x07", "U+0007"),
        ("points: 60", "costs: {gold: 1}", "no cost type called “gold”"),
        ("    points: 60", "\xa0   points: 60", "no-break space"),
        ("slot: Heroes", "slot:\xa0Heroes", "no-break space"),
        ("    points: 60", "\tpoints: 60", "Indent with spaces"),
        ("points: 15,", "points: 1,500,", "text that has a comma needs quotes"),
        ("traits: Chief", "traits: Cheif", "no trait called “Cheif”. Did you mean Chief?"),
        ("traits: Chief", "traits: [Chief, chief]", "given twice"),
        ("use: Horn", "use: Horns", "no shared entry called “Horns”. Did you mean Horn?"),
        ("only_with: Horse", "only_with: Hrose", "Did you mean Horse"),
        ("default: Sword", "default: Axe", "not one of this group's options"),
        ("name: Horse", "name: Sword", "The id “sword” is already used at reivers.yaml, line"),
        ("name: Outriders", "name: HEADMAN", "The id “headman” is already used"),
        ("name: Bows", "name: Ambush", "the same id as a trait"),
        ("name: Bows", "id: any", "a meaning of its own"),
        ("name: Bows, ", "", "needs a “name”"),
        ("size: 5-10", "size: 10-5", "from low to high"),
        ("per_army: 2", "per_army: -2", "from 0 up"),
        ("points: 15, max: 1", "min: 2, max: 1", "“min” is more than “max”"),
        ("5, 3+]", "5]", "Fighter has 3 stats (Move, Fight and Save), but this line has 2"),
        ('[6", 5, 3+]', "{Fihgt: 5}", "Did you mean Fight?"),
    ],
)
def test_in_a_faction(right, wrong, cause):
    line = REIVERS[: REIVERS.index(right)].count("\n") + 1
    message = refusal(EXAMPLE | {"reivers.yaml": REIVERS.replace(right, wrong, 1).encode()})
    assert message.startswith(f"reivers.yaml, line {line}: ")
    assert cause in message


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("format: 1", "format: 2\nnew_key: 1", "Update Army Builder"),
        ("format: 1", "format: one", "“format” must be 1"),
        ("format: 1", "edition: 1", "“format: 1” is missing"),
        ("usual_limit: 500", "usual_limit: 0", "at least 1"),
        ("usual_limit: 500", "slug: Border Raids", "lower-case letters"),
        ("kind: leader", "kind: boss", "“kind” must be tag, leader"),
        (", title: Chief", "", "has no “title”"),
        ("title: Chief", "title: Chief, factions: Rievers", "Did you mean Reivers?"),
        ("rolls: [4, 2]", "rolls: [4, 20]", "at most 12"),
        ("rolls: [4, 2]", "rolls: []", "needs at least 1"),
        (
            "leader, name: One chief, trait: Chief, title: Chief",
            "allies, name: Friends, allies: Reivers, hosts: Reivers, share: 4/3",
            "share must be a fraction",
        ),
    ],
)
def test_in_the_game(right, wrong, cause):
    line = GAME[: GAME.index(right)].count("\n") + 1
    message = refusal(EXAMPLE | {"game.yaml": GAME.replace(right, wrong, 1).encode()})
    assert message.startswith(f"game.yaml, line {line}: ")
    assert cause in message


BOMB = "a0: &a0 [x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 30)
)
DEEP_ALIASES = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 200))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"- a list", "“key: value” lines"),
        (b"name: A\n---\nname: B", "second YAML document"),
        (b"name: [A", "not valid YAML"),
        (b"name: Reivers", "“reivers” is already used at reivers.yaml"),
        (b"name: A\nunits: &self [*self]", "no finished &self"),
        (b"name: A\nunits: {name: B, options: {use: Horn}}", "no shared entry called “Horn”"),
        (b"name: A\nunits: {name: B, size: 5}", "“size” needs “models”"),
        (b"\x81\x8d\xff", "not a text file"),
        ("name: A".encode("utf-16")[:-1], "cut off"),
        pytest.param(BOMB.encode(), "Aliases repeat more than", id="alias bomb"),
        pytest.param(DEEP_ALIASES.encode(), "nested more than", id="deep aliases"),
        pytest.param(b"name: " + b"[" * 100_000, "nest", id="deep"),
    ],
)
def test_in_a_whole_file(content, cause):
    message = refusal(EXAMPLE | {"x.yaml": content})
    assert message.startswith("x.yaml")
    assert cause in message


def test_in_the_folder():
    assert "no game.yaml" in refusal({"reivers.yaml": REIVERS.encode()})
    assert "has no faction" in refusal({"game.yaml": GAME.encode()})
    assert "several games" in refusal(EXAMPLE | {"copy/game.yaml": GAME.encode()})


def test_a_shared_entry_that_contains_itself():
    looped = REIVERS.replace("{name: Horn,", "{name: Horn, options: {use: Horn},")
    assert "Horn" in refusal(EXAMPLE | {"reivers.yaml": looped.encode()})


def test_in_attached_rules():
    with pytest.raises(InputError, match=r"line 2: .* no rule called “Ambsh”. Did you mean Ambush"):
        read_attached_rules(b"format: 1\nrules: {use: Ambsh}", read_game(EXAMPLE))


def spots(value):
    """Each (container, key) in a document."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from spots(value[key])


WORDS = st.sampled_from(
    ["", "1", "-1", "5-10", "25%", "Horn", "Chief", "name", "id", "use", "type", "of", "kind"]
)
JUNK = st.recursive(
    WORDS, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=2)
)


@given(st.data(), JUNK)
def test_any_value_in_any_place_is_read_or_refused(data, junk):
    documents = {"game.yaml": yaml.safe_load(GAME), "reivers.yaml": yaml.safe_load(REIVERS)}
    documents["reivers.yaml"]["shared"].append(yaml.safe_load(BANNER))
    container, key = data.draw(st.sampled_from(list(spots(documents))))
    container[key] = junk
    files = {name: yaml.safe_dump(content).encode() for name, content in documents.items()}
    try:
        outcome = read_game(files).info.name
    except InputError as error:
        outcome = str(error)
    assert outcome
