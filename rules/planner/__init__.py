"""Repairs, fills and improves a list, by a search over the evaluator. It knows no game by name."""

from rules.planner.additions import KINDS
from rules.planner.aiming import aim
from rules.planner.figures import Aim
from rules.planner.filling import fill
from rules.planner.fixing import fix, quick_fixes
from rules.planner.moves import Move
from rules.planner.proposals import Proposal, SearchOutcome
from rules.planner.search import Wishes
from rules.planner.unlocking import Unlock, why_not

__all__ = [
    "KINDS",
    "Aim",
    "Move",
    "Proposal",
    "SearchOutcome",
    "Unlock",
    "Wishes",
    "aim",
    "fill",
    "fix",
    "quick_fixes",
    "why_not",
]
