"""A proposal travels from the planner to the builder through the page, signed."""

from typing import Any

from django.core import signing

from rules.words import counted

PROPOSAL_SALT = "armybuilder.planner"


def seal(list_id: str, version: int, proposal: dict[str, Any]) -> str:
    """`proposal` is one of an outcome's JSON."""
    edits = proposal["edits"]
    summary = edits[0]["text"] if len(edits) == 1 else counted(len(edits), "edit")
    promise = {name: proposal[name] for name in ("moves", "points", "open_problems")}
    promise |= {"list": list_id, "version": version, "summary": f"Planner: {summary}"}
    return signing.dumps(promise, salt=PROPOSAL_SALT, compress=True)
