"""One pick for each line, where the text follows the data's own shape: ours in full, or a list."""

from rules.catalogue.offers import EntryOffer
from rules.formats.text.budget import READING
from rules.formats.text.match.log import MatchLog
from rules.formats.text.match.names import EXACT, PLURAL, best_likeness, likeness
from rules.formats.text.match.option_paths import candidate, nearest, path_for, paths_under
from rules.formats.text.parse.parsed_list import WrittenPick
from rules.tree import fields
from rules.tree.nodes import Node


def in_group(offer: EntryOffer, group: str) -> bool:
    names = [offer.book.trait_name(offer.primary), *(g.name for g in offer.groups)]
    return best_likeness(group, names) >= EXACT


def follows_ids(offer: EntryOffer, written: WrittenPick) -> bool:
    """Whether every option is still where its id says."""
    inner = ((offer.menu.find(o.key) if o.key else None, o) for o in written.options)
    return all(not o.key or (found and follows_ids(found, o)) for found, o in inner)


def place_exactly(log: MatchLog, parent: Node, options: list[WrittenPick]) -> None:
    READING.check()
    for written in options:
        holder, offer = parent, _offer(parent, written)
        if log.choice(written):
            *steps, offer = path_for(parent.unit.offer, log.choice(written)) or (None,)
            holder = parent.unit
            for step in filter(None, steps):
                there = (child for child in holder.children if child.offer is step)
                holder = next(there, None) or log.working.add(holder, step, 1)
        if offer is None:
            unit = parent.unit.offer
            node = log.keep_unknown(parent, written, nearest(written.name, paths_under(unit)))
            log.offer_all(written, unit, lambda: paths_under(unit))  # noqa: B023
            log.keep_all_unknown(node, written.options)
            continue
        node = log.add(holder, offer, written.count or holder.number, written)
        score = EXACT if written.key else likeness(written.name, offer.name)
        log.found(written, candidate((offer,)), score)
        place_exactly(log, node, written.options)


def _offer(parent: Node, written: WrittenPick) -> EntryOffer | None:
    if written.key and (by_id := parent.menu.find(written.key)):
        return by_id
    return min(
        (offer for offer in parent.menu.leaves if likeness(written.name, offer.name) >= PLURAL),
        key=lambda offer: (
            -likeness(written.name, offer.name),
            not in_group(offer, written.group),
            fields.is_hidden(parent.tree.absent(parent, offer)),
        ),
        default=None,
    )
