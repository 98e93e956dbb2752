"""The rules of Cadwallon."""

from companion.games.cadwallon.rules.flow import CadwallonRules

__all__ = ["CadwallonRules"]
