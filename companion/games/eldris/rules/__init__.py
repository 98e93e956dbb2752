"""The rules of each way to play. They know no names, so a refusal says "that character"."""

from typing import Any

from companion.engine.ledger import Track
from companion.engine.rules import Rules
from companion.engine.setup import Setup
from companion.games.eldris.options import is_dealt
from companion.games.eldris.rules.dealt import DealtRules
from companion.games.eldris.rules.group import GroupRules
from companion.games.eldris.rules.solo import FullSoloRules, SoloRules


def rules_for(setup: Setup) -> Rules[Any]:
    if is_dealt(setup):
        return DealtRules(setup)
    if not setup.solo:
        return GroupRules(setup)
    return FullSoloRules(setup) if setup.track is Track.FULL else SoloRules(setup)
