"""The offers under one parent, and finding one by its key."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from rules.caching import cached_property
from rules.catalogue.data import Entry
from rules.catalogue.offers import EntryOffer, follow_links

if TYPE_CHECKING:
    from rules.catalogue.book import Book


class Menu:
    """Everything that can be picked directly under one parent.

    Large games link hundreds of hidden campaign options to every unit. Such a linked group is
    `deferred`: it has an inner menu, which is built only if the group is shown or picked from.
    """

    def __init__(
        self,
        book: Book,
        contents: list[tuple[Entry, str]],
        *,
        root: bool = False,
        of_unit: bool = False,
        innate: Iterable[str] = (),
        within: tuple[EntryOffer, ...] = (),
    ) -> None:
        self._book = book
        self._root = root
        self._of_unit = of_unit
        # These three leave out what is inside deferred groups.
        self._by_key: dict[str, EntryOffer] = {}
        self._groups: list[EntryOffer] = []
        self.deferred: list[EntryOffer] = []
        self.items = self._offers(contents, within)
        for option_id in innate:
            self._add_innate(option_id)
        self.plain_leaves = list(self._by_key.values())
        self.broadcasting_groups = [group for group in self._groups if group.remote]

    def _offers(
        self, contents: list[tuple[Entry, str]], groups: tuple[EntryOffer, ...]
    ) -> list[EntryOffer]:
        offers = []
        for entry, prefix in contents:
            chain = follow_links(entry, self._book.entry)
            if chain is None or any(group.parts[0] is chain[-1] for group in groups):
                continue
            offer = EntryOffer(self._book, chain, prefix, groups, self._root)
            if offer.is_group:
                self._groups.append(offer)
                if self._can_wait(offer):
                    self.deferred.append(offer)
                else:
                    offer.items = self._offers(offer.contents(), (*groups, offer))
            elif not self._file(offer):
                continue
            offers.append(offer)
        return sorted(offers, key=lambda o: (o.sort_index is None, o.sort_index or 0))

    def _can_wait(self, group: EntryOffer) -> bool:
        link, target = group.chain[0], group.chain[-1]
        hideable = any(offer.can_hide for offer in (group, *group.groups))
        bare_link = link is not target and not link.entries and not self._root
        return hideable and bare_link and not self._book.group_facts(target).shapes_parent

    def _file(self, offer: EntryOffer) -> bool:
        """Give an offer a key of its own. False if it only repeats one that is here."""
        twin = self._by_key.get(offer.key)
        if twin and (twin.name, twin.groups) == (offer.name, offer.groups):
            return False
        if twin:
            offer.key = f"{offer.path}/{offer.groups[-1].id if offer.groups else offer.name}"
        return self._by_key.setdefault(offer.key, offer) is offer

    def _add_innate(self, option_id: str) -> None:
        entry = self._book.entry(option_id)
        if entry and all(offer.id != option_id for offer in self._by_key.values()):
            self.items += self._offers([(entry, "")], ())
        for offer in self._by_key.values():
            offer.innate |= offer.id == option_id

    @cached_property
    def leaves(self) -> list[EntryOffer]:
        """Every unit or option, whatever groups it is in."""
        return self.plain_leaves + [leaf for group in self.deferred for leaf in group.menu.leaves]

    def get(self, key: str) -> EntryOffer | None:
        """The offer with exactly this key."""
        offer = self._by_key.get(key)
        for group in () if offer else self.deferred:
            if key.startswith(group.path.removesuffix(group.id)):
                offer = offer or group.menu.get(key)
        return offer

    def find(self, key: str) -> EntryOffer | None:
        """The offer that a stored pick names, even if the links on the way to it have changed."""
        if offer := self.get(key):
            return offer
        tail = key.split("::")[-2:]
        same = [offer for offer in self.leaves if offer.id == tail[-1]] if key else []
        return min(same, key=lambda offer: offer.own_key != tail[0], default=None)

    @cached_property
    def models(self) -> list[EntryOffer]:
        """The options that make up their parent's size.

        Some data marks models as upgrades, so a minimum of several counts as a sign too.
        """
        marked = [offer for offer in self.plain_leaves if offer.kind == "model"]
        if self._root or not (marked or self._of_unit):
            return []
        squads = [
            group
            for group in self._groups
            if group.written_range[0] > 1 and group not in self.deferred
            if any(leaf in marked if marked else self._may_be_model(leaf) for leaf in group.leaves)
        ]
        return [
            offer
            for offer in self.plain_leaves
            if offer in marked
            or (offer.kind != "unit" and any(group in squads for group in offer.groups[-1:]))
            or (not marked and offer.written_range[0] > 0 and self._may_be_model(offer))
        ]

    def _may_be_model(self, offer: EntryOffer) -> bool:
        priced = offer.costs.get(self._book.points_type.id, 0) > 0
        return priced and not 0 <= offer.written_range[1] <= 2

    @cached_property
    def groups_with_info(self) -> list[EntryOffer]:
        """The groups whose profiles and rules go to their parent."""
        return [group for group in self._groups if any(part.info for part in group.parts)]

    @cached_property
    def starters(self) -> list[EntryOffer]:
        """The offers, and then the groups from the inside out, that a parent may start with."""
        leaves = [o for o in self.plain_leaves if o.minimums or o.innate or o.starts_picked]
        return leaves + [group for group in reversed(self._groups) if group.minimums]

    @cached_property
    def deferred_with_starters(self) -> list[EntryOffer]:
        return [g for g in self.deferred if self._book.group_facts(g.chain[-1]).has_starters]
