"""Reads and writes a BattleScribe roster (.ros)."""

from collections.abc import Iterator
from itertools import count

from lxml import etree

from rules.army.model import Army, Caption, Force, Pick
from rules.catalogue.game import Game
from rules.errors import InputError
from rules.evaluation.nodes import Node
from rules.evaluation.report import Report
from rules.formats.battlescribe.xml import Element, parse
from rules.numbers import plain

_NAMESPACE = "http://www.battlescribe.net/schema/rosterSchema"


def read_roster(content: bytes, game: Game) -> Army:
    """The roster as it stands, with nothing added. Its written prices are not used."""
    root = parse(content)
    if root.tag != "roster":
        raise InputError(f"The file holds a <{root.tag}>, not a roster.")
    serials = count(1)
    limits = {e.text("typeId"): e.number("value") for e in root.items("costLimits")}
    forces = tuple(_force(element, game, serials) for element in root.items("forces"))
    return Army(
        game=game.info.slug,
        faction=forces[0].faction if forces else game.factions[0].key,
        name=root.text("name"),
        notes="\n".join(root.texts("customNotes")),
        limits={cost_type: limit for cost_type, limit in limits.items() if limit > 0},
        forces=forces,
        serial=next(serials),
    )


def _caption(element: Element) -> Caption:
    return Caption(label=element.text("customName"), notes="\n".join(element.texts("customNotes")))


def _force(element: Element, game: Game, serials: Iterator[int]) -> Force:
    faction_id, name = element.text("catalogueId"), element.text("catalogueName")
    heads = [head for head in game.heads.values() if head.id == faction_id]
    head = min(heads, key=lambda head: head.name != name) if heads else game.faction(name)
    caption = _caption(element)
    captions = {slot.text("entryId"): _caption(slot) for slot in element.items("categories")}
    return Force(
        ref=f"d{next(serials)}",
        key=element.text("entryId"),
        name=element.text("name"),
        faction=head.key,
        label=caption.label,
        notes=caption.notes,
        captions={trait: written for trait, written in captions.items() if written != Caption()},
        picks=tuple(_pick(child, "u", serials) for child in element.items("selections")),
        forces=tuple(_force(child, game, serials) for child in element.items("forces")),
    )


def _pick(element: Element, prefix: str, serials: Iterator[int]) -> Pick:
    caption = _caption(element)
    return Pick(
        ref=f"{prefix}{next(serials)}",
        key=element.text("entryId"),
        name=element.text("name"),
        count=int(element.number("number", 1)),
        label=caption.label,
        notes=caption.notes,
        picks=tuple(_pick(child, "o", serials) for child in element.items("selections")),
    )


def write_roster(report: Report) -> bytes:
    system, types = report.game.system, report.tree.cost_types
    root = etree.Element(f"{{{_NAMESPACE}}}roster", nsmap={None: _NAMESPACE})  # type: ignore[dict-item]
    root.attrib.update(
        {
            "id": "roster",
            "name": report.army.name,
            "battleScribeVersion": "2.03",
            "gameSystemId": system.id,
            "gameSystemName": system.name,
            "gameSystemRevision": str(system.revision),
        }
    )
    for tag, values in (("cost", report.costs), ("costLimit", report.army.limits)):
        for key, value in values.items():
            name = types[key].name if key in types else key
            _item(root, tag, name=name, typeId=key, value=plain(value))
    for force in report.tree.root.forces:
        _write_node(root, force)
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True)


def _item(parent: etree._Element, tag: str, /, **attributes: str) -> etree._Element:
    plural = f"{{{_NAMESPACE}}}{tag.replace('category', 'categorie')}s"
    container = parent.find(plural)
    if container is None:
        container = etree.SubElement(parent, plural)
    stated = {key: value for key, value in attributes.items() if value}
    return etree.SubElement(container, f"{{{_NAMESPACE}}}{tag}", stated)


def _write_caption(element: etree._Element, label: str, notes: str) -> None:
    if label:
        element.set("customName", label)
    if notes:
        etree.SubElement(element, f"{{{_NAMESPACE}}}customNotes").text = notes


def _write_node(parent: etree._Element, node: Node) -> None:
    part, book = node.part, node.offer.book
    assert part is not None
    common = {"id": node.ref, "name": node.name, "entryId": node.offer.path or part.key}
    if isinstance(part, Force):
        faction = book.faction
        element = _item(
            parent, "force", **common, catalogueId=faction.id, catalogueName=faction.name
        )
        for trait, caption in part.captions.items():
            slot = _item(element, "category", name=book.trait_name(trait), entryId=trait)
            _write_caption(slot, caption.label, caption.notes)
    else:
        element = _item(parent, "selection", **common, number=str(node.number), type=node.kind)
    _write_caption(element, part.label, part.notes)
    for child in (*node.children, *node.forces):
        _write_node(element, child)
