"""Limits and modifiers: shown as sentences, and edited with selects."""

from armybuilder.editor.admin.logic.panel import logic_panel

__all__ = ["logic_panel"]
