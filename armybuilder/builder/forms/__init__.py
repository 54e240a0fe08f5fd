"""A small form for each change to a list. `FORMS` maps the action in the address to its form."""

from armybuilder.builder.forms import house_rules, parts, versions, whole_list
from armybuilder.builder.forms.base import ChangeForm

FORMS: dict[str, type[ChangeForm]] = {
    "add-detachment": parts.AddDetachment,
    "add-unit": parts.AddUnit,
    "option": parts.SetOption,
    "size": parts.SetSize,
    "count": parts.SetCount,
    "split": parts.Split,
    "remove": parts.Remove,
    "duplicate": parts.Duplicate,
    "move": parts.Reorder,
    "transfer": parts.Transfer,
    "trait": parts.SetTrait,
    "pair": parts.Pair,
    "lock": parts.Lock,
    "replace": parts.Replace,
    "rename": whole_list.Rename,
    "notes": whole_list.Annotate,
    "limit": whole_list.SetLimit,
    "trigger": whole_list.SetTrigger,
    "replace-faction": whole_list.ReplaceFaction,
    "confirm": whole_list.Confirm,
    "add-line": house_rules.AddLine,
    "remove-line": house_rules.RemoveLine,
    "waive": house_rules.Waive,
    "withdraw": house_rules.Withdraw,
    "undo": versions.Undo,
    "redo": versions.Redo,
    "restore": versions.Restore,
    "upgrade": versions.Upgrade,
    "apply": versions.ApplyProposal,
}
