import json
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from django.core.management import CommandParser

from armybuilder.common.terminal import printable
from armybuilder.games.list_files import open_list
from armybuilder.management.base import SiteCommand
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.odds import percent
from rules.odds.combat.damage import Damage
from rules.odds.combat.question import exact_damage


class Command(SiteCommand):
    help = "Shows the exact chances of what one unit's attacks do to another."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="the attacker's list, legal or not")
        parser.add_argument("--unit", required=True, metavar="REF", help="or the unit's name")
        parser.add_argument("--target", required=True, metavar="FILE", help="the target's list")
        parser.add_argument("--target-unit", required=True, metavar="REF")
        parser.add_argument("--melee", action="store_true", help="fight, in place of shooting")
        parser.add_argument(
            "--weapon",
            action="append",
            default=[],
            metavar="NAME",
            help="use only the weapons of this name, in the order given",
        )
        parser.add_argument(
            "--with",
            action="append",
            default=[],
            metavar="WHAT",
            help="half-range, stationary, charged, cover, or a switch such as hit+1 or reroll-hits",
        )
        parser.add_argument("--json", action="store_true", help="print exact fractions as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            loaded = [open_list(options[name]) for name in ("file", "target")]
            mine, theirs = (evaluate(each.army, each.game) for each in loaded)
            asked = (options[name] for name in ("melee", "weapon", "with"))
            result = exact_damage(mine, options["unit"], theirs, options["target_unit"], *asked)
        except InputError as error:
            if options["json"]:
                self.stdout.write(json.dumps({"file": options["file"], "error": str(error)}))
            raise
        for warning in (warning for each in loaded for warning in each.warnings):
            self.stderr.write(printable(warning.message))
        lines = [json.dumps(result.as_json())] if options["json"] else _describe(result)
        self.stdout.write("\n".join(map(printable, lines)))


def _describe(result: Damage) -> Iterator[str]:
    yield f"{result.attacker.title} against {result.target.title}"
    for used, part in result.parts():
        yield f"  {used.count} × {used.name}: {part:.2f} wounds"
    for title, chances, mean in (
        ("Wounds lost", result.wounds, result.mean_wounds),
        ("Models slain", result.slain, result.mean_slain),
    ):
        yield f"\n{title}, {float(mean):.2f} on average"
        for number, chance in enumerate(chances):
            if chance:
                at_least = percent(sum(chances[number:], Fraction(0)))
                yield f"{number:5} {percent(chance):>5}   {at_least:>4} for that or more"
    if result.not_counted:
        yield f"\nNot counted: {'; '.join(result.not_counted)}"
