"""Army rules and arrival rules, each kind with a form of its own."""

from armybuilder.editor.admin.army_rules.page import ArmyRuleAdmin

__all__ = ["ArmyRuleAdmin"]
