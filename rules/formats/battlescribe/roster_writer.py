"""Writes a list as a BattleScribe roster, with the elements in the order of its schema."""

import hashlib
import io
import re
import zipfile

import msgspec
from lxml import etree

from rules.army.model import CARRIED_BY, JOINS, ArmyDetachment, Caption, Pick, Relation
from rules.catalogue.offers import DetachmentOffer
from rules.formats.battlescribe.roster_file import (
    EXTRAS_MARK,
    HOUSE_RULES_MARK,
    MAX_MARKUP,
    MAX_SLOTS,
    Extras,
)
from rules.formats.battlescribe.xml import MAX_BYTES, markup
from rules.formats.house_lines import house_lines
from rules.numbers import Number, plain
from rules.tree.nodes import Node
from rules.tree.profiles import Reading, readings
from rules.tree.report import Report

_NAMESPACE = "http://www.battlescribe.net/schema/rosterSchema"
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NO_CATEGORY = "(No Category)"
# BattleScribe knows three types of selection, and New Recruit a few more.
_TYPES = {"unit": "unit", "unit-group": "unit", "model": "model", "mount": "model", "crew": "model"}

Element = etree._Element


def write_roster(report: Report) -> bytes:
    """A .ros file. The same list always gives the same bytes.

    Where it would be too large to load back, it goes without what only repeats the game's data.
    """
    slots = sum(1 + len(_slots(force)) for force in report.detachments)
    if slots <= MAX_SLOTS:
        content = _roster(report, with_data=True)
        if len(content) <= MAX_BYTES and markup(content) <= MAX_MARKUP:
            return content
    return _roster(report, with_data=False)


def _slots(force: Node) -> set[str]:
    assert isinstance(force.part, ArmyDetachment)
    own = force.offer.slots if isinstance(force.offer, DetachmentOffer) else {}
    return {*own, *force.part.captions}


def _roster(report: Report, with_data: bool) -> bytes:
    army, system = report.army, report.game.system
    root = etree.Element(f"{{{_NAMESPACE}}}roster", nsmap={None: _NAMESPACE})  # type: ignore[dict-item]
    _set(
        root,
        id=_id(msgspec.json.encode(army).decode()),
        name=army.name,
        battleScribeVersion="2.03",
        gameSystemId=system.id,
        gameSystemName=system.name,
        gameSystemRevision=str(system.revision),
    )
    _caption(root, Caption(notes=_notes(report)))
    _costs(root, "cost", report.costs, report.tree.root)
    _costs(root, "costLimit", army.limits, report.tree.root)
    for force in report.tree.root.detachments:
        _force(root, force, with_data)
    _associations(root, report)
    # A comment cannot hold two hyphens in a row.
    extras = msgspec.json.encode(_extras(report), order="deterministic").decode()
    root.append(etree.Comment(EXTRAS_MARK + _legal(extras).replace("--", r"-\u002d")))
    return etree.tostring(
        root, xml_declaration=True, encoding="UTF-8", standalone=True, pretty_print=True
    )


def write_zipped_roster(report: Report) -> bytes:
    """A .rosz file."""
    name = re.sub(r"[^\w -]+", "", report.army.name, flags=re.ASCII).strip()[:60] or "roster"
    member = zipfile.ZipInfo(f"{name}.ros")
    member.external_attr = 0o644 << 16
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(member, write_roster(report), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _associations(root: Element, report: Report) -> None:
    """Leaders and other ties, at both ends, as New Recruit writes them."""
    elements = {e.get("id"): e for e in root.iter(f"{{{_NAMESPACE}}}selection")}
    for tie in report.army.relations:
        source, target = _id(tie.source), _id(tie.target)
        if tie.kind == CARRIED_BY or source not in elements or target not in elements:
            continue
        offered = getattr(report.tree.by_ref[tie.source].offer, "associations", ())
        found = next((a for a in offered if tie.kind in (a.id, a.joins and JOINS)), None)
        about = {"associationId": found.id, "name": found.name} if found else {}
        _item(elements[source], "association", type="outgoing", to=target, **about)
        _item(elements[target], "incomingAssociation", type="incoming", **{"from": source}, **about)


def _notes(report: Report) -> str:
    lines = list(house_lines(report))
    house_rules = "\n".join([HOUSE_RULES_MARK, *lines]) if lines else ""
    return "\n\n".join(filter(None, [report.army.notes, house_rules]))


def _id(*seeds: str) -> str:
    digits = hashlib.sha256("\n".join(seeds).encode()).hexdigest()
    return "-".join(digits[start : start + 4] for start in range(0, 16, 4))


def _extras(report: Report) -> Extras:
    army, nodes = report.army, report.tree.by_ref
    parts = {_id(ref): node.part for ref, node in nodes.items()}
    return Extras(
        game=army.game,
        faction=army.faction,
        zero_limits=tuple(kind for kind, limit in army.limits.items() if not limit),
        traits={
            key: p.trait for key, p in parts.items() if isinstance(p, ArmyDetachment) and p.trait
        },
        sizes={
            key: part.stated_size
            for key, part in parts.items()
            if isinstance(part, Pick) and part.stated_size is not None
        },
        unknown=frozenset(_id(ref) for ref, node in nodes.items() if not node.known),
        relations=tuple(
            Relation(kind=r.kind, source=_id(r.source), target=_id(r.target))
            for r in army.relations
        ),
        triggers=army.triggers,
        waivers=army.waivers,
        gone_factions=army.gone_factions,
        instead={key: part.instead for key, part in parts.items() if part and part.instead},
    )


def _legal(text: str) -> str:
    return _NOT_XML.sub("\ufffd", text)


def _set(element: Element, **attributes: str | None) -> None:
    for name, value in attributes.items():
        if value is not None:
            element.set(name, _legal(value))


def _child(parent: Element, tag: str, text: str = "") -> Element:
    element = etree.SubElement(parent, f"{{{_NAMESPACE}}}{tag}")
    element.text = _legal(text) or None
    return element


def _item(parent: Element, tag: str, text: str = "", /, **attributes: str | None) -> Element:
    """A new element in its container, as in <rules><rule/></rules>."""
    plural = "categories" if tag == "category" else f"{tag}s"
    container = parent.find(f"{{{_NAMESPACE}}}{plural}")
    element = _child(_child(parent, plural) if container is None else container, tag, text)
    _set(element, **attributes)
    return element


def _caption(element: Element, caption: Caption | ArmyDetachment | Pick) -> None:
    _set(element, customName=caption.label or None)
    if caption.notes:
        _child(element, "customNotes", caption.notes)


def _costs(parent: Element, tag: str, values: dict[str, Number], node: Node) -> None:
    types = node.tree.cost_types
    for key, value in values.items():
        name = types[key].name if key in types else key
        _item(parent, tag, name=name, typeId=key, value=plain(value))


def _readings(parent: Element, found: list[Reading]) -> None:
    shown = {
        _id(r.type_name, r.name, r.text, *(stat.value for stat in r.stats)): r
        for r in found
        if not r.hidden
    }
    for key, reading in sorted(shown.items(), key=lambda pair: pair[1].kind != "rule"):
        element = _item(
            parent,
            "rule" if reading.kind == "rule" else "profile",
            id=key,
            name=reading.name,
            publicationId=reading.publication or None,
            page=reading.page or None,
            hidden="false",
        )
        if reading.kind == "rule":
            _child(element, "description", reading.text)
            continue
        _set(element, typeId=reading.type_id or _id(reading.type_name), typeName=reading.type_name)
        for stat in reading.stats:
            type_id = stat.type_id or _id(stat.name)
            _item(element, "characteristic", stat.value, name=stat.name, typeId=type_id)


def _category(parent: Element, node: Node, trait: str, primary: bool) -> Element:
    name = "Uncategorised" if trait == _NO_CATEGORY else node.offer.book.trait_name(trait)
    flag = str(primary).lower()
    return _item(
        parent, "category", id=_id(node.ref, trait), name=name, entryId=trait, primary=flag
    )


def _force(parent: Element, node: Node, with_data: bool) -> None:
    force, offer, book = node.part, node.offer, node.offer.book
    assert isinstance(force, ArmyDetachment)
    element = _item(
        parent,
        "force",
        id=_id(node.ref),
        name=node.name,
        entryId=offer.path or force.key,
        catalogueId=book.faction.id,
        catalogueRevision=str(book.faction.revision),
        catalogueName=book.faction.name,
    )
    _caption(element, force)
    if with_data:
        _readings(element, readings(node, (i for file in book.unit_files for i in file.info)))
    for child in node.children:
        _selection(element, child, with_data)
    for key, name in book.publications.items() if with_data else ():
        _item(element, "publication", id=key, name=name)
    slots = offer.slots if with_data and isinstance(offer, DetachmentOffer) else {}
    for trait in dict.fromkeys((_NO_CATEGORY, *slots, *force.captions)):
        _caption(_category(element, node, trait, False), force.captions.get(trait, Caption()))
    for child in node.detachments:
        _force(element, child, with_data)


def _selection(parent: Element, node: Node, with_data: bool) -> None:
    pick, offer = node.part, node.offer
    assert isinstance(pick, Pick)
    assert node.parent
    element = _item(
        parent,
        "selection",
        id=_id(node.ref),
        name=node.name,
        entryId=offer.path or pick.key,
        entryGroupId=offer.groups[-1].path if offer.groups else None,
        number=str(node.number),
        type=_TYPES.get(node.kind, "upgrade"),
        **{"from": "group" if offer.groups else "entry"},
        group="::".join(node.parent.group(g).name for g in offer.groups) or None,
    )
    _caption(element, pick)
    if with_data:
        _readings(element, readings(node))
    for child in node.children:
        _selection(element, child, with_data)
    prices = {kind: node.tree.prices.own(node, kind) for kind in node.tree.cost_types}
    _costs(element, "cost", {k: v for k, v in prices.items() if v or k in offer.costs}, node)
    # Other programs know the data's categories, and not those that a pack adds.
    for trait in node.traits:
        if not with_data and trait != node.primary:
            continue
        if all(trait != added.id for added in node.tree.game.rules.traits):
            _category(element, node, trait, trait == node.primary)
    if node.unit is node and not node.primary:
        _category(element, node, _NO_CATEGORY, True)
