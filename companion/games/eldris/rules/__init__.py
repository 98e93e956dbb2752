"""The rules of each way to play. Refusals call cards by their codes, as records do."""

from typing import Any

from companion.engine.setup import Setup
from companion.games.eldris.rules.base import EldrisRules
from companion.games.eldris.rules.group import GroupRules
from companion.games.eldris.rules.solo import SoloRules

__all__ = ["EldrisRules", "GroupRules", "SoloRules", "rules_for"]


def rules_for(setup: Setup) -> EldrisRules[Any]:
    return SoloRules(setup) if setup.solo else GroupRules(setup)
