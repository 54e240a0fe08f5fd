"""Each reader, with the files to damage for it. What a reader accepts is then put to use."""

import io
import json
import zipfile
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from hypothesis import strategies as st
from lxml import etree

from fuzz.damage import damaged
from rules.catalogue.audit import audit, refuse_cycles
from rules.catalogue.game import Game, GameData, GameInfo
from rules.catalogue.release import digest, pack_game
from rules.editing import picking
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.formats.battlescribe.archive import read_archive, with_keys
from rules.formats.game_file import read_game, write_game
from rules.formats.list_file import Loaded
from rules.formats.lists import export, read_any
from rules.formats.price_sheet import Price, PriceList, read_sheet, write_sheet
from rules.formats.text.write import STYLES
from rules.tree.report import Report

_HERE = Path(__file__).parent
_STARTERS = _HERE.parent / "armybuilder" / "games" / "starter"
_UNITS_TRIED = 4

Files = Mapping[str, bytes]


class Target(NamedTuple):
    inputs: Callable[[], st.SearchStrategy[Any]]
    # May raise InputError, and nothing else.
    run: Callable[[Any], None]


def _files(folder: Path, *endings: str) -> Files:
    return {p.name: p.read_bytes() for p in sorted(folder.iterdir()) if p.suffix in endings}


def _starter_folders() -> list[Path]:
    return sorted(path.parent for path in _STARTERS.glob("*/example.json"))


def _battlescribe_games(files: Files) -> list[GameData]:
    info = GameInfo(slug="skirmish", name="Skirmish")
    games = [
        GameData(info=info, system=group.system, factions=tuple(with_keys(group.factions)))
        for group in read_archive(files)
        if group.system
    ]
    for data in games:
        refuse_cycles(data)
    return games


@cache
def _games() -> dict[str, Game]:
    found = [read_game(_files(folder, ".yaml")) for folder in _starter_folders()]
    found += _battlescribe_games(_files(_HERE, ".gst", ".cat"))
    return {data.info.slug: Game.from_data(data) for data in found}


def _read(content: bytes, game: str = "") -> Loaded:
    def find(slug: str, release: str) -> Game:
        if slug not in _games():
            raise InputError("There is no such game.")
        return _games()[slug]

    return read_any(content, find, lambda: list(_games().values()), game)


def _first_units(game: Game, faction: str) -> Report:
    army = picking.new_army(game, faction)
    for detachment in army.detachments[:1]:
        for offer in game.book(faction).units.leaves[:_UNITS_TRIED]:
            army = picking.add_pick(army, game, detachment.ref, offer.key).army
    return evaluate(army, game)


def _reports() -> list[Report]:
    examples = (_read((folder / "example.json").read_bytes()) for folder in _starter_folders())
    return [
        *(evaluate(example.army, example.game) for example in examples),
        _first_units(_games()["skirmish"], "orcs"),
    ]


def as_json_roster(roster: bytes) -> bytes:
    """A .ros file in the shape of New Recruit's JSON."""

    def fields(element: etree._Element) -> dict[Any, Any]:
        found: dict[Any, Any] = dict(element.items())
        found |= {key: json.loads(found[key]) for key in ("number", "value") if key in found}
        for child in element.iterchildren("{*}*"):
            found[etree.QName(child).localname] = list(map(fields, child)) or child.text
        return found

    return json.dumps({"roster": fields(etree.fromstring(roster))}, indent=1).encode()


def _use(report: Report) -> None:
    json.dumps(report.as_json(), allow_nan=False)
    export(report, "ros")
    for style in STYLES:
        export(report, "txt", style)


def _run_list(content: bytes) -> None:
    army, game, _ = _read(content)
    report = evaluate(army, game)
    _use(report)
    for ending in ("json", "ros"):
        try:
            back = _read(export(report, ending), game.info.slug)
        except InputError as error:
            raise AssertionError(f"Our own .{ending} is refused: {error}") from error
        assert evaluate(back.army, game).costs == report.costs, f".{ending} has another total"


def _run_data(data: GameData) -> None:
    audit(data)
    try:
        back = read_game(dict(write_game(data)))
    except InputError as error:
        raise AssertionError(f"Our own export is refused: {error}") from error
    releases = {digest(pack_game(each, lambda name, blob: None)) for each in (data, back)}
    assert len(releases) == 1, "The export is another release"
    game = Game.from_data(data)
    for faction in game.factions:
        _use(_first_units(game, faction.key))


def _run_battlescribe(files: Files) -> None:
    for data in _battlescribe_games(files):
        _run_data(data)


def _lists(seeds: Callable[[Report], list[bytes]], *more: Path) -> Target:
    def inputs() -> st.SearchStrategy[bytes]:
        files = [file for report in _reports() for file in seeds(report)]
        return st.one_of([damaged(file) for file in (*files, *map(Path.read_bytes, more))])

    return Target(inputs, _run_list)


def _one_damaged(files: Files) -> st.SearchStrategy[Files]:
    kept = {name: st.just(content) for name, content in files.items()}
    return st.one_of([st.fixed_dictionaries(kept | {n: damaged(files[n])}) for n in files])


_PRICES = PriceList(
    [
        Price("p-1", "Orcs", "Mob", "", "Mob", "unit", "", {"pts": 1500, "cp": 1}),
        Price("p-2", "Orcs", "Mob", "Arms", "=Axe", "option", "", {"pts": Decimal("7.5")}, True),
        Price("p-3", "Orcs", "Mob", "", "Mob", "modifier", "Becomes this", {"pts": 90}),
    ],
    {"pts": "pts", "cp": "CP"},
)


def _zipped(files: Files) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return packed.getvalue()


def _price_sheets() -> st.SearchStrategy[bytes]:
    """A workbook is damaged as a whole, and part by part."""
    own = b"Prices\n\nPoints;Name\n1.500,5;Mob\n8 pts;=Axe\n"
    with zipfile.ZipFile(io.BytesIO(write_sheet(_PRICES, "xlsx"))) as book:
        # Its properties bear the time, which would make each run differ.
        parts = {name: book.read(name) for name in book.namelist() if "docProps" not in name}
    whole = map(damaged, (write_sheet(_PRICES, "csv"), own, _zipped(parts)))
    return st.one_of(*whole, _one_damaged(parts).map(_zipped))


def _run_prices(content: bytes) -> None:
    for change in read_sheet(content, _PRICES).changes:
        assert change.old == change.price.amount(change.cost_type) != change.new


TARGETS = {
    "json": _lists(
        lambda report: [export(report, "json")], *(f / "example.json" for f in _starter_folders())
    ),
    "ros": _lists(lambda report: [export(report, "ros")]),
    "rosz": _lists(lambda report: [export(report, "rosz")]),
    "new-recruit": _lists(lambda report: [as_json_roster(export(report, "ros"))]),
    "text": _lists(lambda report: [export(report, "txt", style) for style in STYLES]),
    "battlescribe-data": Target(
        lambda: _one_damaged(_files(_HERE, ".gst", ".cat")), _run_battlescribe
    ),
    "yaml-data": Target(
        lambda: st.one_of([_one_damaged(_files(f, ".yaml")) for f in _starter_folders()]),
        lambda files: _run_data(read_game(files)),
    ),
    "prices": Target(_price_sheets, _run_prices),
}
