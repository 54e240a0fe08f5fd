"""What a release would do to the saved lists of its game, if their owners accepted it."""

from collections import Counter
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import cache

import msgspec
from django.db.models import OuterRef, Subquery

from armybuilder.games.models import Release
from armybuilder.games.releases import open_release
from armybuilder.lists.models import ArmyList, ListVersion
from armybuilder.lists.verdicts import refresh_lists
from rules.army.model import ArmyDetachment, walk
from rules.catalogue.game import Game
from rules.catalogue.release import affected_factions
from rules.evaluation.evaluator import evaluate
from rules.numbers import pretty
from rules.tree.problems import Problem
from rules.tree.report import Report
from rules.tree.verdict import Doubt, Verdict
from rules.upgrade import carry_over
from rules.words import listing

_BATCH = 200
_REASONS_SHOWN = 5


class Impact(msgspec.Struct):
    lists: int = 0
    dearer: int = 0
    cheaper: int = 0
    # Lists whose verdict would become Illegal, Needs review and Legal.
    illegal: int = 0
    doubtful: int = 0
    repaired: int = msgspec.field(default=0, name="mended")
    # Lists with a pick that the release lacks and their own has.
    bereft: int = 0
    # The largest change of a total, with its sign.
    largest: str = ""
    # For each kind of problem that makes lists illegal: how many, and one message of it.
    reasons: list[tuple[int, str]] = []
    # The same for the doubts that make them need review.
    doubts: list[tuple[int, str]] = []

    @property
    def repriced(self) -> int:
        return self.dearer + self.cheaper


def measure_impact(release: Release, progress: Callable[[str, int, int], None]) -> Impact:
    new = open_release(release)
    lists = ArmyList.objects.filter(release__game=release.game_id, deleted=None)
    # In this order, each faction is opened once.
    keys = list(
        lists.exclude(release__number=None).order_by("faction_name").values_list("pk", flat=True)
    )
    affected = cache(lambda old: affected_factions(open_release(old), new))
    impact, steps = Impact(lists=len(keys)), []
    causes: dict[Verdict, Counter[object]] = {verdict: Counter() for verdict in Verdict}
    becoming: Counter[Verdict] = Counter()
    examples: dict[object, str] = {}
    for done, version in enumerate(_newest_versions(keys)):
        progress(f"Checking saved lists ({done:,} of {len(keys):,})", done, len(keys))
        army, before = version.army, version.army_list
        factions = {
            army.faction,
            *(part.faction for part in walk(army) if isinstance(part, ArmyDetachment)),
        }
        if factions.isdisjoint(affected(version.release_id)) and factions <= new.heads.keys():
            continue
        refresh_lists([before])
        after = evaluate(carry_over(army, new), new)
        steps.append(round(Decimal(after.points) - before.points, 3))
        is_bereft = _loses_a_pick(after, open_release(version.release_id), version)
        impact.bereft += is_bereft
        becoming[after.verdict] += after.verdict != before.verdict
        if after.verdict != before.verdict or (is_bereft and after.verdict is Verdict.NEEDS_REVIEW):
            found = {(p.code, p.source): _reason(p) for p in _deciding(after)}
            causes[after.verdict].update(found.keys())
            examples.update(found.items())
    impact.illegal, impact.repaired = becoming[Verdict.ILLEGAL], becoming[Verdict.LEGAL]
    impact.doubtful = becoming[Verdict.NEEDS_REVIEW]
    impact.dearer, impact.cheaper = sum(s > 0 for s in steps), sum(s < 0 for s in steps)
    if largest := max(steps, key=abs, default=Decimal(0)):
        impact.largest = f"{'+' if largest > 0 else '−'}{pretty(abs(largest))}"
    impact.reasons, impact.doubts = (
        [(n, examples[cause]) for cause, n in causes[verdict].most_common(_REASONS_SHOWN)]
        for verdict in (Verdict.ILLEGAL, Verdict.NEEDS_REVIEW)
    )
    return impact


def _deciding(report: Report) -> list[Problem]:
    doubts = report.judgement.doubts.items()
    return report.judgement.broken or [p for p, why in doubts if why is not Doubt.HANGS_ON_NAME]


def _reason(problem: Problem) -> str:
    gone = [node.title for node in problem.nodes if not node.known]
    if problem.source[1] == "faction":
        return "Its faction is no longer in the game."
    return f"{listing(gone)} is no longer in the game." if gone else problem.message


def _newest_versions(keys: list[str]) -> Iterator[ListVersion]:
    newest = ListVersion.objects.filter(army_list=OuterRef("pk")).order_by("-number").values("pk")
    for start in range(0, len(keys), _BATCH):
        lists = ArmyList.objects.filter(pk__in=keys[start : start + _BATCH])
        wanted = list(lists.annotate(last=Subquery(newest[:1])).values_list("last", flat=True))
        versions = ListVersion.objects.filter(pk__in=wanted).select_related("army_list")
        yield from versions.order_by("army_list__faction_name")


def _loses_a_pick(after: Report, old: Game, version: ListVersion) -> bool:
    unknown = [ref for ref, node in after.tree.by_ref.items() if not node.known]
    nodes = evaluate(version.army, old).tree.by_ref if unknown else {}
    return any(nodes[ref].known for ref in unknown if ref in nodes)
