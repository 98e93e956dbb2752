"""What the owner tells us about their copy: card values, other Adventures and tagged cards."""

from collections.abc import Iterable, Mapping, Sequence

from companion.engine.box import Box, BoxField, CardKind, Facts
from companion.engine.errors import Malformed
from companion.engine.grammar import either
from companion.engine.ledger import Track
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad
from companion.engine.setup import Setup
from companion.engine.views import Text
from companion.games.cadwallon.components import GANG_OF, VALUABLES, Character, Gang, Treasure
from companion.games.cadwallon.terms import DEFAULTS, LIMITS

MILITIA_COMBAT = "militia.combat"
_KEYS = {
    "sleep": "militia.sleep",
    "combat": "thieves.combat",
    "movement": "thieves.movement",
    "mind": "thieves.mind",
}
_OTHER_ADVENTURES = LIMITS["adventure"][1:]
_GANG_KEYS = dict(zip(Gang, (Pad.UP, Pad.LEFT, Pad.RIGHT, Pad.DOWN), strict=True))


def _key(adventure: int, value: str) -> str:
    return f"adventures.{adventure}.{value}"


FIELDS = (
    BoxField(_KEYS["sleep"], "Sleeps on a roll of", "Militia", LIMITS["sleep"]),
    BoxField(MILITIA_COMBAT, "Combat", "Militia", LIMITS["combat"]),
    *(BoxField(_KEYS[v], v.title(), "Thieves", LIMITS[v]) for v in ("combat", "movement", "mind")),
    *(
        BoxField(_key(adventure, value), label, f"Adventure {adventure}", LIMITS[value])
        for adventure in _OTHER_ADVENTURES
        for value, label in (("rounds", "Rounds"), ("alarm", "Alarm round"))
    ),
)


def check_box(box: Box) -> None:
    for adventure in _OTHER_ADVENTURES:
        alarm, rounds = _key(adventure, "alarm"), _key(adventure, "rounds")
        if alarm in box and rounds in box and int(box[alarm]) > int(box[rounds]):
            raise Malformed(f"{alarm} comes after the last of its {box[rounds]} rounds")


def prepare(setup: Setup, box: Box) -> Dialogue[Mapping[str, str]]:
    header: dict[str, object] = {}
    if setup.track is Track.FULL:
        header["gangs"] = ", ".join((yield from _gangs(setup.players)))
    header |= yield from _adventure(box)
    header |= {term: box.get(key, DEFAULTS[term]) for term, key in _KEYS.items()}
    return {key: str(value) for key, value in header.items()}


def _gangs(players: Iterable[str]) -> Dialogue[list[Gang]]:
    gangs: list[Gang] = []
    for name in players:
        free = [gang for gang in Gang if gang not in gangs]
        choices = [
            Choice(gang.title(), gang, _GANG_KEYS[gang], tap=f"gang={gang}") for gang in free
        ]
        rule = "Each player leads one gang of four characters."
        gangs.append((yield from Choose(f"{name}'s gang?", choices, rule=rule).unless_obvious()))
    return gangs


def _adventure(box: Box) -> Dialogue[dict[str, int]]:
    rule = "The Adventure's sheet gives its round track, its alarm and its special rules."
    choices = [Choice("Adventure 1", True, Pad.OK), Choice("Another", False, Pad.DOWN)]
    if (yield from Choose("Which Adventure?", choices, rule=rule)):
        return {key: DEFAULTS[key] for key in ("adventure", "rounds", "alarm")}
    first, last = _OTHER_ADVENTURES[0], _OTHER_ADVENTURES[-1]
    number = yield from Number("Which Adventure?", first, last, first, rule=rule)
    show, alarm_key = [Text("Asked only once")], _key(number, "alarm")
    least, most = int(box.get(alarm_key, 1)), LIMITS["rounds"][-1]
    start, key = max(least, DEFAULTS["rounds"]), _key(number, "rounds")
    rounds = yield from Number(
        "Rounds on its sheet?", least, most, start, show=show, rule=rule, remember=key
    )
    start = min(rounds, DEFAULTS["alarm"])
    alarm = yield from Number(
        "Alarm in round?", 1, rounds, start, show=show, rule=rule, remember=alarm_key
    )
    return {"adventure": number, "rounds": rounds, "alarm": alarm}


def bonus_prompt(rule: str) -> Choose[int]:
    keys = enumerate((Pad.LEFT, Pad.UP, Pad.RIGHT))
    choices = [Choice(f"+{bonus}", bonus, key, tap=f"bonus={bonus}") for bonus, key in keys]
    return Choose("Mission bonus?", choices, rule=rule)


def _teach_character(box: Box) -> Dialogue[Facts]:
    gangs = [Choice(gang.title(), gang, key) for gang, key in _GANG_KEYS.items()]
    gang = yield from Choose("Which gang?", gangs, rule="The card's colour gives its gang.")
    members = [Choice(each.title(), each) for each in Character if GANG_OF[each] is gang]
    character = yield from Choose("Who is it?", members, rule="The name is on the card.")
    return {"character": str(character), "gang": str(gang)}


def _teach_treasure(box: Box) -> Dialogue[Facts]:
    choices = [Choice(treasure.label, treasure) for treasure in Treasure]
    treasure = yield from Choose("Which treasure?", choices, rule="The token's face shows it.")
    # One tap uses each fact once, and in a guided turn the purse lies three prompts deep.
    return {"treasure": str(treasure)} | ({"purse": "yes"} if treasure is Treasure.PURSE else {})


def _teach_mission(box: Box) -> Dialogue[Facts]:
    rule = "A Mission shows one kind of treasure, and a bonus for each."
    choices = [Choice(treasure.label, treasure) for treasure in VALUABLES]
    treasure = yield from Choose("It asks for?", choices, rule=rule)
    return {"mission": str(treasure), "bonus": str((yield from bonus_prompt(rule)))}


def _fact(facts: Facts, key: str, allowed: Sequence[str]) -> str:
    """Tags can be edited by hand."""
    if facts.get(key) not in allowed:
        raise Malformed(f"This card's {key} is {either(allowed)}")
    return facts[key]


def _describe_character(facts: Facts, box: Box) -> str:
    character = Character(_fact(facts, "character", list(Character)))
    if "gang" in facts:
        _fact(facts, "gang", [GANG_OF[character]])
    return character.title()


def _describe_treasure(facts: Facts, box: Box) -> str:
    return Treasure(_fact(facts, "treasure", list(Treasure))).label


def _describe_mission(facts: Facts, box: Box) -> str:
    treasure = Treasure(_fact(facts, "mission", VALUABLES))
    return f"Mission: {treasure.plural} +{_fact(facts, 'bonus', ('0', '1', '2'))}"


CARDS = (
    CardKind("character", "Character", _teach_character, _describe_character),
    CardKind("treasure", "Treasure", _teach_treasure, _describe_treasure),
    CardKind("mission", "Mission", _teach_mission, _describe_mission),
)
