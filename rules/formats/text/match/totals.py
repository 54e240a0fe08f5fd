"""What the lines under a unit add up to: so many of each model, and so many of each option."""

from collections import Counter
from dataclasses import dataclass, field

from rules.catalogue.offers import EntryOffer, Offer
from rules.formats.text.match.vocabulary import vocabulary_of
from rules.formats.text.parse.parsed_list import WrittenPick

_MODEL_DEPTH = 3


@dataclass(eq=False)
class WantedOption:
    """One option that the text asks for, however many lines it is on."""

    # The data's names for it, each with how alike it is.
    names: dict[str, int]
    # Whether it is in a far group.
    far: bool = False
    count: int = 0
    # False if some line gives no count, so that `count` is only the least.
    exact: bool = True
    # True for what apps and data count differently.
    is_basic: bool = False
    lines: list[WrittenPick] = field(default_factory=list)


@dataclass(eq=False)
class Section:
    """A line that counts models, and what the lines after it give them."""

    line: WrittenPick
    name: str
    count: int | None
    # The data's models that it may mean, the most alike first. None if it names none.
    models: list[EntryOffer]
    # True for such as "Rider w/ lance", which stands for no other kind of rider.
    is_specific: bool = False
    gear: Counter[WantedOption] = field(default_factory=Counter)


@dataclass
class Totals:
    wants: list[WantedOption] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    unknown: list[WrittenPick] = field(default_factory=list)
    # Labels, and what the unit has without choosing.
    understood: list[WrittenPick] = field(default_factory=list)
    remarks: list[WrittenPick] = field(default_factory=list)

    # Lines that were taken for models, though the data has none like them.
    doubtful: list[WrittenPick] = field(default_factory=list)

    @property
    def lists_everything(self) -> bool:
        """Whether it counts wargear as an app does, so that what it leaves out is not there."""
        return sum(want.exact for want in self.wants) > 1


def models_of(offer: Offer, depth: int = 0) -> list[EntryOffer]:
    """Those that make up its size, also inside an option such as "10 models"."""
    found = list(offer.menu.models)
    for option in offer.menu.plain_leaves if depth < _MODEL_DEPTH else ():
        if option not in found and vocabulary_of(offer.book).inside(option.chain).has_models:
            found += models_of(option, depth + 1)
    return found
