"""What a post of the battle plan does to a list.

A post is the whole form, or it names the one field or button that `changed`. The owner's script
sends the second kind, which can wait for a signal behind others and undo none of them.
"""

from typing import Any, cast

from django.http import QueryDict
from msgspec.structs import replace

from armybuilder.battle_plan.sections import SECTIONS
from armybuilder.battle_plan.sections.base import Section
from armybuilder.battle_plan.sections.deployment import DeploymentSection
from armybuilder.lists import stale, store
from armybuilder.lists.store import Saved
from rules.army.model import Army
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.tree.report import Report

# Past this, all that was done since counts as another tab's.
_MAX_RUNS_CHECKED = 5


def posted_sections(report: Report, data: QueryDict) -> list[Section]:
    """The sections that were on the posted page, deployments first.

    Deployments decide which others there are, and a reader's are in the post alone.
    """
    if "changed" in data:
        data = _completed(report, data)
    deployments = DeploymentSection(report, data)
    army = applied([deployments], report.army)
    after = report if army == report.army else evaluate(army, report.game)
    sections: list[Section] = [deployments]
    for kind in SECTIONS:
        if kind is not DeploymentSection and (
            found := next(filter(kind.applies, (after, report)), None)
        ):
            sections.append(kind(found, data))
    return [section for section in sections if section.is_bound]


def _texts(value: Any) -> list[str]:
    values = value if isinstance(value, list | tuple) else [value]
    return [str(each) for each in values if each is not None]


def _as_saved(report: Report, data: QueryDict) -> QueryDict:
    """What the sections that `data` touches would post if nothing were changed."""
    slugs = {name.partition("-")[0] for name in (*data, data.get("changed", ""))}
    whole = QueryDict(mutable=True)
    for kind in SECTIONS:
        if kind.slug in slugs and kind.applies(report):
            for field in kind(report):
                whole.setlist(field.html_name, _texts(field.initial))
    return whole


def _completed(report: Report, data: QueryDict) -> QueryDict:
    whole = _as_saved(report, data)
    # An unticked box posts no value, so it is named by `changed` alone.
    for name in {*data, data.get("changed", "")} & set(whole):
        whole.setlist(name, data.getlist(name))
    return whole


def _usable(section: Section) -> Section:
    """The section with each impossible value put back, so that its other fields still count."""
    if section.is_valid() or not isinstance(section.data, QueryDict):
        return section
    repaired = section.data.copy()
    for field in section:
        if field.errors:
            repaired.setlist(field.html_name, _texts(field.initial))
    return type(section)(section.report, repaired)


def applied(sections: list[Section], army: Army) -> Army:
    for section in map(_usable, sections):
        army = section.apply(army) if section.is_valid() else army
    return army


def field_error(sections: list[Section], name: str) -> str:
    """Why the field of that name is impossible. Empty if it is not."""
    fields = (field for section in sections for field in section if field.html_name == name)
    return next((str(field.errors[0]) for field in fields if field.errors), "")


def changed_army(current: Saved, data: QueryDict, made_on: int, tab: str) -> Army:
    """The newest version with the post applied, unless that undoes what another tab did."""
    runs = stale.changes_elsewhere(current, made_on, tab)
    if not runs:
        return _applied_to(current.report, data)
    shown = store.at(current.army_list, made_on)
    if "changed" not in data:
        # The form posts every setting, so take only those that differ from what it showed.
        return cast(Army, stale.merge(shown.army, _applied_to(shown.report, data), current.army))
    for run in runs if len(runs) <= _MAX_RUNS_CHECKED else [(runs[0][0], runs[-1][1])]:
        before, after = (_with_settings(shown, store.at(current.army_list, n)) for n in run)
        if before != after:
            stale.merge(*_without_and_with(evaluate(before, shown.game), data), after)
    # The units are those that the page showed, since some fields go by their place on it.
    report = evaluate(_with_settings(shown, current), shown.game)
    _require_field(report, data)
    return cast(Army, stale.merge(*_without_and_with(report, data), current.army, mine_wins=True))


def _applied_to(report: Report, data: QueryDict) -> Army:
    _require_field(report, data)
    return applied(posted_sections(report, data), report.army)


def _require_field(report: Report, data: QueryDict) -> None:
    if "changed" in data and data["changed"] not in _as_saved(report, data):
        raise InputError("That setting is no longer in the battle plan.")


def _with_settings(saved: Saved, source: Saved) -> Army:
    return replace(saved.army, battle_plan=source.army.battle_plan, triggers=source.army.triggers)


def _without_and_with(report: Report, data: QueryDict) -> tuple[Army, Army]:
    """Saving a section also tidies it, so these two differ by the change alone."""
    unchanged = applied(posted_sections(report, _as_saved(report, data)), report.army)
    return unchanged, applied(posted_sections(report, data), report.army)
