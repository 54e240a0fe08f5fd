"""An owner's limits and modifiers as a tree of sentences, and what can be added where."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from armybuilder.editor.admin.logic.owners import Owner
from armybuilder.editor.admin.logic.paths import join, part_at, split, walk
from armybuilder.editor.admin.logic.query_forms import JOINS, SUMS
from armybuilder.games.models import new_id
from rules.catalogue.data import Info, Named, TraitLink
from rules.catalogue.logic import Condition, Limit, Modifier, Repeat


class Addition(NamedTuple):
    name: str
    noun: str
    branch: str


ADDITIONS = {
    addition.name: addition
    for addition in (
        Addition("limit", "a limit", "limits"),
        Addition("modifier", "a modifier", "modifiers"),
        Addition("modifiers", "a group of modifiers", "modifiers"),
        Addition("condition", "a condition", "conditions"),
        Addition("conditions", "an and/or group", "conditions"),
        Addition("repeat", "a repeat", "repeats"),
        Addition("test", "a test for each", "where"),
    )
}


@dataclass
class LogicLine:
    path: str
    noun: str
    # The word that ties it to the line above.
    lead: str
    text: str
    editable: bool
    first: bool
    last: bool
    children: list["LogicLine"]
    additions: list[Addition]


@dataclass
class Section:
    title: str
    help: str
    path: str
    lines: list[LogicLine]
    additions: list[Addition]


def is_group(part: Any) -> bool:
    if isinstance(part, Condition):
        return bool(part.conditions) or part.type in JOINS or part.type in SUMS
    return isinstance(part, Modifier) and part.type == "group"


def noun(part: Any) -> str:
    name = type(part).__name__.lower()
    return f"group of {name}s" if is_group(part) else name


def additions(part: Any) -> list[Addition]:
    names: tuple[str, ...] = ()
    if isinstance(part, Named):
        names = ("modifier", "modifiers", *(() if isinstance(part, Info) else ("limit",)))
    elif isinstance(part, Modifier):
        names = ("condition", "conditions", "repeat", *(("modifier",) if is_group(part) else ()))
    elif isinstance(part, Condition):
        names = ("condition", "conditions") if is_group(part) else ("test",) if part.where else ()
    return [ADDITIONS[name] for name in names]


def blank(addition: Addition, owner: Owner) -> Any:
    """A new part as its form first shows it."""
    is_option = owner.kind == "entry" and bool(owner.row.parent_id or owner.row.shared)

    def looking_in(scope: str) -> dict[str, Any]:
        return {"scope": scope, "deep": scope != "parent", "child_forces": scope == "roster"}

    match addition.name:
        case "limit":
            scope = "parent" if is_option or owner.kind == "slot" else "roster"
            return Limit(id=new_id(), type="max", value=1, **looking_in(scope))
        case "modifier":
            return Modifier(type="increment")
        case "modifiers":
            return Modifier(type="group")
        case "conditions":
            return Condition(type="or")
        case "repeat":
            return Repeat(**looking_in("root-entry" if owner.kind == "entry" else "roster"))
        case "test":
            return Condition(type="instanceOf", scope="self")
    return Condition(type="atLeast", value=1, **looking_in("root-entry" if is_option else "roster"))


def holder_of(owner: Owner, path: str) -> Any:
    """The owner, or the profile, rule or trait of it, whose modifiers a path leads into."""
    while path and not isinstance(part_at(owner.record, path), Named):
        path = split(path)[0]
    return part_at(owner.record, path) if path else owner.spoken


def describe(owner: Owner, part: Any, path: str) -> str:
    """A part with all that is in it. `path` is where it is, or where it is going into."""
    say = owner.sentences
    if isinstance(part, Limit):
        return say.limit(part).rstrip(".")
    if isinstance(part, Modifier):
        return say.modifier(part, holder_of(owner, path)).removesuffix(".")
    return say.repeat(part) if isinstance(part, Repeat) else say.condition(part)


def _heading(owner: Owner, part: Any, path: str) -> str:
    """A part without what the lines below it say."""
    if isinstance(part, Modifier):
        effect = owner.sentences.effect(part, holder_of(owner, path))
        return effect[:1].upper() + effect[1:]
    if isinstance(part, Condition) and part.type in JOINS.keys() - {"count"}:
        return f"{JOINS[part.type].lower()}:"
    if isinstance(part, Condition) and part.type == "count":
        return f"{owner.sentences.condition(part).partition(':')[0]}:"
    return describe(owner, part, path)


def _lead(around: Any, branch: str, place: int) -> str:
    if branch == "where":
        return "and" if place else "where"
    if branch == "conditions" and isinstance(around, Modifier):
        return "and" if place else "if"
    if branch == "conditions" and place:
        return {"or": "or", "and": "and", "not": "and"}.get(around.type, "")
    return ""


def _lines(owner: Owner, around: Any, at: str, *branches: str) -> list[LogicLine]:
    lines = []
    for branch in branches:
        members = getattr(around, branch, ())
        for place, part in enumerate(members if isinstance(members, tuple) else ()):
            path = join(at, branch, place)
            line = LogicLine(
                path=path,
                noun=noun(part),
                lead=_lead(around, branch, place),
                text=_heading(owner, part, path),
                editable=not (isinstance(part, Modifier) and is_group(part)),
                first=not place,
                last=place == len(members) - 1,
                children=_lines(owner, part, path, "repeats", "conditions", "where", "modifiers"),
                additions=additions(part),
            )
            lines.append(line)
    return lines


def sections(owner: Owner) -> list[Section]:
    def section(title: str, help_text: str, part: Any, path: str, branch: str) -> Section:
        offered = [addition for addition in additions(part) if addition.branch == branch]
        return Section(title, help_text, path, _lines(owner, part, path, branch), offered)

    record = owner.record
    found = [
        section("Limits", "How few and how many there may be.", record, "", "limits"),
        section(
            "Modifiers",
            "Each changes a price, a limit or something else, while all its conditions hold.",
            *(record, "", "modifiers"),
        ),
    ]
    for path, part in walk(record):
        if path and isinstance(part, Info | TraitLink):
            name = part.name or owner.name_of(part.target)
            kind = {"profile": "stat line", "link": "shared text", "group": "texts"}
            what = kind.get(part.kind, part.kind) if isinstance(part, Info) else "trait"
            found += [
                section(f"{branch.capitalize()} of its {what} {name}", "", part, path, branch)
                for branch in ("limits", "modifiers")
                if getattr(part, branch, ())
            ]
    return found
