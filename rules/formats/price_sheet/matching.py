"""Finding the price that a row means."""

from collections import defaultdict

from rules.caching import cached_property
from rules.errors import InputError
from rules.formats.price_sheet.columns import comparable
from rules.formats.price_sheet.model import HEADINGS, Price
from rules.words import listing, nearest

_SHOWN = 80


class Finder:
    def __init__(self, prices: list[Price]) -> None:
        self._by_id = {price.id: price for price in prices}

    @cached_property
    def _by_name(self) -> dict[str, list[Price]]:
        found = defaultdict(list)
        for price in self._by_id.values():
            # A link without a price of its own is only a way to its target.
            if price.amounts or not price.is_link:
                found[comparable(price.name)].append(price)
        found.pop("", None)
        return dict(found)

    def knows(self, texts: dict[str, str]) -> bool:
        """Whether a row with these cells is about a price at all, and is not a caption."""
        return bool(texts.get("id")) or comparable(texts.get("name", "")) in self._by_name

    def has(self, price_id: str) -> bool:
        return price_id in self._by_id

    def find(self, texts: dict[str, str]) -> Price:
        """`texts` has the row's cells, by the fields of Price for which it has a column."""
        name = texts.get("name") or texts.get("unit", "")
        if wanted := texts.get("id"):
            if price := self._by_id.get(comparable(wanted)):
                return price
            whose = f" of {name[:_SHOWN]}" if name else ""
            raise InputError(
                f"The id “{wanted[:_SHOWN]}”{whose} is not in this game's draft. "
                "Empty that cell to go by names, or delete the row."
            )
        if not name:
            raise InputError("There is a price, but no name or id.")
        return self._by_names(name, texts)

    def _by_names(self, name: str, texts: dict[str, str]) -> Price:
        found = self._by_name.get(comparable(name), [])
        if not found:
            near = nearest(name, (prices[0].name for prices in self._by_name.values()))
            hint = f" Did you mean {listing(near, 'or')}?" if near else ""
            raise InputError(f"Nothing is called “{name[:_SHOWN]}”.{hint}")
        for field, heading in HEADINGS.items():
            if field != "name" and (text := texts.get(field)):
                wanted = comparable(text)
                found = [p for p in found if comparable(getattr(p, field)) == wanted]
                if not found:
                    raise InputError(f"No “{name}” has “{text[:_SHOWN]}” as its {heading}.")
        # An empty cell is what we write for a price that has no such text.
        for field in ("when", "under", "unit"):
            if texts.get(field) == "":
                found = [p for p in found if not getattr(p, field)] or found
        if not texts.get("name"):
            found = [p for p in found if comparable(p.unit) == comparable(name)] or found
        if "when" not in texts and not texts.get("kind"):
            found = [p for p in found if not p.when] or found
        found = [p for p in found if not p.is_free] or found
        if found[1:]:
            places = listing((f"{p.label} ({p.faction})" for p in found), "or", most=4)
            raise InputError(
                f"“{name}” could be {places}. Add its Faction, Unit or Id in a column."
            )
        return found[0]
