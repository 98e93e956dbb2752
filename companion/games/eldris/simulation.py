"""Whole solo games through the real engine, played by the coach or at random."""

from random import Random

from companion.engine.dice import SLIP
from companion.engine.luck import Luck
from companion.engine.match import Match
from companion.engine.moves import Move
from companion.engine.setup import Setup
from companion.games.eldris import GAME, moves
from companion.games.eldris.cards import Card, trait_of
from companion.games.eldris.coach import tactics
from companion.games.eldris.coach.search import Faces
from companion.games.eldris.dice import SLIP_DICE
from companion.games.eldris.solo import deck
from companion.games.eldris.solo.state import DISPLAY, Phase, Solo
from companion.games.eldris.square import ORTHOGONAL


def play(seed: str, coached: bool) -> Match:
    """Both players meet the same Square, Cutpurse and first dice for a seed."""
    luck, chance = Luck(seed), Random(seed)
    match = Match.start(GAME, Setup(("Player",)))
    while not match.ledger.over:
        state: Solo = match.state
        if dealt := deal(state, luck, chance):
            made = [dealt]
        else:
            made = _as_coached(state, luck) if coached else [at_random(state, luck, chance)]
        for move in made:
            match = match.play(move)
    return match


def deal(state: Solo, luck: Luck, chance: Random) -> Move | None:
    """The next move, if it is chance's. The coach has no view on the Cutpurse, so that is too."""
    match state.phase:
        case Phase.SQUARE:
            return deck.deal_square(luck)
        case Phase.CUTPURSE:
            return moves.Cutpurse(chance.choice(deck.deck(state, luck)[:DISPLAY]))
        case Phase.TARGETS:
            return moves.Target(deck.deck(state, luck)[0])
        case Phase.FOES:
            return deck.deal_foes(state, luck)
        case Phase.ROLL:
            return moves.RollDice(_roll(luck, SLIP_DICE, "slip", state.ledger.round))
    return None


def _roll(luck: Luck, count: int, *purpose: object) -> Faces:
    return tuple(map(str, luck.rolls([SLIP] * count, *purpose)))


def _reroll(state: Solo, luck: Luck, dice: tuple[int, ...]) -> Move:
    new = iter(_roll(luck, len(dice), "sigil", state.ledger.round))
    faces = enumerate(state.throw.faces)
    return moves.Sigil(tuple(next(new) if die in dice else face for die, face in faces))


def _as_coached(state: Solo, luck: Luck) -> list[Move]:
    if (reroll := tactics.best_reroll(state)) and reroll.pays:
        return [_reroll(state, luck, reroll.dice)]
    plan = tactics.plan(state)
    if look := tactics.free_look(state, plan):
        return [(moves.Draw if look == "int" else moves.Charisma)(deck.deck(state, luck)[0])]
    return [*plan.moves, moves.Unmask(deck.threats(state, luck))]


def at_random(state: Solo, luck: Luck, chance: Random) -> Move:
    """Any kind of move that is open, each as likely as the next, and then any move of that kind."""
    throw, square = state.throw, state.square
    kinds: list[list[Move]] = []
    if state.phase is Phase.WAGER:
        near = [c for c in state.marked if c in state.within_wager and c not in state.wagers]
        kinds.append([moves.Unmask(deck.threats(state, luck))])
        kinds.append([moves.Wager(card) for card in near if state.wagers_left])
    else:
        starts = [at for at, card in enumerate(square) if trait_of(card) in state.unspent]
        kinds.append([moves.Slip(at, to) for at in starts for to in ORTHOGONAL[at]])
    if not state.slipped:
        if state.sigil and throw.fresh:
            kinds.append([_reroll(state, luck, dice) for dice in tactics.REROLLS])
        if throw.abilities and not state.sigil:
            kinds.append([moves.Reset()])
        top = deck.deck(state, luck)[:1] if throw.abilities else []
        kinds += [_uses(state, ability, top) for ability in throw.abilities]
    return chance.choice(chance.choice([kind for kind in kinds if kind]))


def _uses(state: Solo, ability: str, top: list[Card]) -> list[Move]:
    spots, traits = range(len(state.square)), [trait_of(card) for card in state.square]
    match ability:
        case "dex":
            steps = [(at, to) for at in spots for to in ORTHOGONAL[at]]
            return [moves.Dexterity(a, b, c) for a, b in steps for c in (None, *ORTHOGONAL[b])]
        case "wis":
            return [moves.Wisdom(a, b) for a in spots for b in spots[:a] if traits[a] == traits[b]]
        case "int":
            return [moves.Intelligence(new, old) for new in top for old in (new, *state.targets)]
        case "cha":
            return [moves.Charisma(card) for card in top]
        case "con" if state.house.constitution_swaps:
            return [moves.Constitution(target) for target in state.targets]
    return [moves.Ability(ability)]
