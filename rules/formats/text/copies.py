"""Whether the number before a unit counts its models, or counts units."""

from rules.evaluation.nodes import Node
from rules.evaluation.sizes import size_holder, size_range
from rules.formats.text.ledger import Ledger, state_size
from rules.formats.text.outfit import Outfitter
from rules.formats.text.parse.outline import lines_below, walk_picks
from rules.formats.text.parse.parsed_list import SketchPick

MOST_COPIES = 50
# With no price to go by, a larger number is a squad that is short of models.
_FEW = 4


def outfit_unit(ledger: Ledger, node: Node, said: SketchPick) -> tuple[Node, int]:
    """The unit with its options, and how many such units the line stands for."""
    Outfitter(ledger, node, said).outfit()
    number = said.size
    if ledger.complete or said.key or not number:
        return node, 1
    if not size_holder(node):
        if number <= MOST_COPIES:
            return node, number
        state_size(node, number)
        return node, 1
    models = (ledger.nodes.get(option) for option in lines_below(said))
    if not 1 < number <= MOST_COPIES or any(m and m.kind == "model" for m in models):
        return node, 1
    fewest, most = size_range(node)
    if fewest <= number <= (most or number):
        return node, number if fewest == most and _is_priced_for(number, node, said) else 1
    is_plain = said.points is None and said.times and (most == 1 or number <= min(fewest, _FEW))
    if not is_plain and said.points is None:
        return node, 1
    node = _again(ledger, node, said, None)
    if is_plain or _is_priced_for(number, node, said):
        return node, number
    return _again(ledger, node, said, number), 1


def _is_priced_for(number: int, node: Node, said: SketchPick) -> bool:
    """Within a quarter, since the text may be for other data."""
    total = float(node.points) * number
    return bool(said.points and abs(float(said.points) - total) <= total / 4)


def _again(ledger: Ledger, node: Node, said: SketchPick, size: int | None) -> Node:
    assert node.parent is not None
    home = node.parent
    ledger.draft.tree.remove(node)
    for part in walk_picks([said]):
        ledger.nodes.pop(part, None)
    said.size = size
    node = ledger.add(home, node.offer, said.count or 1, said)
    Outfitter(ledger, node, said).outfit()
    return node
