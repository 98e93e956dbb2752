"""The rules of Thieves Den."""

from companion.games.den.rules.flow import DenRules

__all__ = ["DenRules"]
