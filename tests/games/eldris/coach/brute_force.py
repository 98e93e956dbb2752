"""The reference: visit every Square, and settle it for every set of Wagers and pair of Threats.

It is written straight from the rules, and shares no code with the coach. Money is in dollars.
"""

from fractions import Fraction
from itertools import combinations, product

CELLS = [(column, row) for row in range(4) for column in range(6)]
NEXT_TO = [[i for i, (x, y) in enumerate(CELLS) if abs(x - a) + abs(y - b) == 1] for a, b in CELLS]
DIAGONAL_TO = [
    [i for i, (x, y) in enumerate(CELLS) if abs(x - a) == abs(y - b) == 1] for a, b in CELLS
]
LOOT = [1 + 0.5 * (column in (0, 5)) + 0.5 * (row in (0, 3)) for column, row in CELLS]


def swap(square, one, other):
    cards = list(square)
    cards[one], cards[other] = cards[other], cards[one]
    return tuple(cards)


def after_dexterity(square):
    for start in range(24):
        for to in NEXT_TO[start]:
            yield (stepped := swap(square, start, to))
            for then in NEXT_TO[to]:
                yield swap(stepped, to, then)


def after_wisdom(square):
    for one, other in combinations(range(24), 2):
        if square[one][:3] == square[other][:3]:
            yield swap(square, one, other)


def after_slips(squares, dice):
    positions = {(square, tuple(sorted(dice))) for square in squares}
    for _ in dice:
        later = set()
        for square, unspent in positions:
            for start, card in enumerate(square):
                if card[:3] in unspent:
                    spent = unspent.index(card[:3])
                    left = unspent[:spent] + unspent[spent + 1 :]
                    later.update((swap(square, start, to), left) for to in NEXT_TO[start])
        positions = later
    return [square for square, _ in positions]


def stacks(state, marked):
    suspects = [[card for card in marked if card[:3] == trait] for trait in state.stack.traits]
    certain = {state.stack.certain} - {None}
    return [set(s) for s in product(*suspects) if len(set(s)) == len(s) and certain <= set(s)]


def nick_phase(state, square, cutpurse, targets, strength, marked, possible):
    """The sum over the possible Threats, with the best Wagers."""
    me = square.index(cutpurse)
    beside = {square[cell] for cell in NEXT_TO[me]}
    across = {square[cell] for cell in DIAGONAL_TO[me]} if strength else set()
    places = [(card, square.index(card)) for card in targets]
    prizes = [(card, LOOT[at], {square[cell] for cell in NEXT_TO[at]}) for card, at in places]
    in_reach = beside | across if state.house.diagonal_wagers else beside
    open_to = [card for card in marked if card in in_reach and card not in state.wagers]
    before = state.haul / 2 + len(state.wagers)
    totals = []
    for count in range(min(len(open_to), state.haul // 2) + 1):
        for new in combinations(open_to, count):
            wagers, total = {*state.wagers, *new}, 0
            for threats in possible:
                haul, spoils = before - len(wagers) + 3 * len(threats & wagers), 0
                rivals = (threats - wagers).union(state.rivals)
                diagonal = []
                for card, loot, neighbours in prizes:
                    if rivals & neighbours:
                        spoils += loot
                    elif card in beside:
                        haul += loot
                    elif card in across:
                        diagonal.append(loot)
                haul += max(diagonal, default=0) if state.house.one_diagonal else sum(diagonal)
                if rivals & beside:
                    paid = min(1.5, haul)
                    haul, spoils = haul - paid, spoils + paid
                total += haul - before - spoils
            totals.append(total)
    return max(totals)


def best_value(state):
    square, offered = state.square, set(state.throw.abilities)
    if state.slipped:
        offered &= {"str"}
    starts = [square]
    starts += after_dexterity(square) if "dex" in offered else []
    starts += after_wisdom(square) if "wis" in offered else []
    ways = [(starts, state.cutpurse, state.targets, state.strength)]
    if "str" in offered:
        ways.append(([square], state.cutpurse, state.targets, True))
    if "con" in offered and state.house.constitution_swaps:
        cast = {state.cutpurse, *state.targets}
        ways += [([square], target, cast - {target}, False) for target in state.targets]
    marked = state.marked
    possible = stacks(state, marked)
    best = max(
        nick_phase(state, end, cutpurse, targets, strength, marked, possible)
        for squares, cutpurse, targets, strength in ways
        for end in after_slips(squares, state.unspent)
    )
    return float(Fraction(best) / len(possible))
