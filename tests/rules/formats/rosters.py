"""Small rosters, and reading them with no database."""

from rules.army.model import Caption, Pick, walk
from rules.evaluation.evaluator import evaluate
from rules.formats.lists import read_any
from tests.rules.xml_games import Tag


def selection(name, *children, **more):
    return Tag("selection", *children, **{"name": name, "entryId": name, "number": 1} | more)


def warband(*children, **more):
    return Tag(
        "force", *children, **{"name": "Band", "entryId": "Band", "catalogueId": "orcs"} | more
    )


def roster(*children, **more):
    return str(Tag("roster", *children, **{"gameSystemId": "system"} | more)).encode()


def read(content, *games, game=""):
    """The report on a file, with the warnings about the file itself."""
    by_slug = {known.info.slug: known for known in games}
    loaded = read_any(content, lambda slug, _: by_slug[slug], lambda: games, game)
    return evaluate(loaded.army, loaded.game)


def shape(army):
    """All that a list says, without its refs, which a roster gives afresh."""
    parts = list(walk(army))
    place = {part.ref: number for number, part in enumerate(parts)}
    return (
        (army.game, army.faction, army.name, army.notes, army.triggers),
        army.limits,
        [(p.key, p.name, p.label, p.notes, [place[c.ref] for c in walk(p)]) for p in parts],
        [p.count if isinstance(p, Pick) else (p.faction, p.trait) for p in parts],
        [{k: c for k, c in getattr(p, "captions", {}).items() if c != Caption()} for p in parts],
        {(r.kind, place[r.source], place[r.target]) for r in army.relations},
    )
