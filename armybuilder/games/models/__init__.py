from armybuilder.games.models.draft import (
    ArmyRule,
    ChoiceRow,
    Detachment,
    DraftRow,
    Entry,
    Faction,
    LimitedRow,
    Option,
    OptionManager,
    Slot,
    Trait,
    Unit,
    UnitManager,
)
from armybuilder.games.models.game import DailyCheck, Game, Installation, new_id
from armybuilder.games.models.history import DraftEdit, SentForm
from armybuilder.games.models.releases import Blob, Release, StoredIndex

__all__ = [
    "ArmyRule",
    "Blob",
    "ChoiceRow",
    "DailyCheck",
    "Detachment",
    "DraftEdit",
    "DraftRow",
    "Entry",
    "Faction",
    "Game",
    "Installation",
    "LimitedRow",
    "Option",
    "OptionManager",
    "Release",
    "SentForm",
    "Slot",
    "StoredIndex",
    "Trait",
    "Unit",
    "UnitManager",
    "new_id",
]
