"""Lists as a player would write them in a file."""

import json

from rules.evaluation.evaluator import evaluate
from rules.formats.list_file import read_list


def check(game, faction, *detachments, **more):
    content = {"format": 1, "game": game.info.slug, "faction": faction, **more}
    content["detachments"] = detachments
    return evaluate(read_list(json.dumps(content).encode(), lambda *_: game).army, game)


def pick(name, *options, **more):
    named = [pick(option) if isinstance(option, str) else option for option in options]
    return {"name": name, **({"options": named} if named else {}), **more}


def codes(report):
    return sorted(problem.code for problem in report.problems)


def own_codes(report, unit):
    """The problems with one unit or with what is inside it, leaving out those of its slot."""
    refs = {node.ref for node in (unit, *unit.descendants())}
    own = (p for p in report.problems if refs.intersection(p.refs))
    return sorted(p.code for p in own if not p.source[1].startswith("slot-"))
