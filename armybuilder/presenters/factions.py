from armybuilder.games.missing import Missing
from rules.words import listing


def incomplete_note(missing: Missing, key: str) -> str:
    """What to say wherever the faction is picked. Nothing if it is whole."""
    if key not in missing:
        return ""
    files = listing((f"“{name}”" for name in missing[key]), most=4)
    return (
        f"This faction is incomplete. The game’s data lacks {files}, "
        "so some of its units, options or rules are missing."
    )
