from collections.abc import Callable
from functools import cache, partial
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from rules.army.model import Army
from rules.odds import Odds, arrival_odds
from rules.tree.report import Report

USUAL_TURNS = 6
# A list's odds for a number of turns.
OddsFor = Callable[[int], Odds]


def shared_odds(report: Report) -> OddsFor:
    """Works the odds out once for all the sections of a page, since they can take a second."""
    return cache(partial(arrival_odds, report))


class Section(forms.Form):
    """One part of the battle plan: its settings, as a form, and what it shows for them.

    The page is one form, posted whole on each change. Every good value is applied, and the
    sections are then made afresh from the new list. One with an impossible value stays as it was
    posted, to show the error beside its field, and its figures use that field's last good value.
    A section that was not on the posted page is unbound, and changes nothing.
    """

    # Names its anchor, and prefixes its fields.
    slug: ClassVar[str]
    template: ClassVar[str]
    title: ClassVar[str]

    def __init__(
        self, report: Report, data: QueryDict | None = None, odds: OddsFor | None = None
    ) -> None:
        if data is not None and not any(name.startswith(f"{self.slug}-") for name in data):
            data = None
        super().__init__(data, prefix=self.slug, use_required_attribute=False, label_suffix="")
        self.report = report
        self.odds = odds or shared_odds(report)
        self.prepare()

    @classmethod
    def applies(cls, report: Report) -> bool:
        raise NotImplementedError

    def prepare(self) -> None:
        """Adds the fields that depend on the list, and sets `initial` from its settings."""

    def apply(self, army: Army) -> Army:
        """The list with `cleaned_data` in its settings."""
        return army

    def figures(self) -> dict[str, Any]:
        """What its template gets as `figures`. An InputError is shown in their place.

        The template must show the fields without them, or a refused setting could not be undone.
        """
        raise NotImplementedError
