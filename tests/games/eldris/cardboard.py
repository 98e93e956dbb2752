"""A solo Eldris table, and a player who does to it only what the OLED says.

The player knows the names and Traits that are printed on the cards, and nothing of the companion's
state. A screen that is not understood, or that leaves out a step, fails the test.
"""

import re
from random import Random

from companion.devices.keys import Key
from tests.games.eldris.tables import CAST

TRAITS = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
TRAIT = {name: TRAITS[index // 4] for index, name in enumerate(CAST)}
NAME = "|".join(sorted(CAST, key=len, reverse=True))
NAMES = rf"((?:(?:{NAME}),? ?)+)"
MONEY = r"\$(\d+(?:\.5)?)"


def names_in(text):
    return re.findall(NAME, text)


class Cardboard:
    def __init__(self, rig, seed):
        self.rig, self.chance = rig, Random(seed)
        self.square, self.deck, self.stack, self.wagers = [], [], [], []
        self.tokens, self.dark, self.robbed = {}, set(), []
        self.mine = self.theirs = self.round = 0
        self.read = []
        """Every screen, as words."""

    def play(self, before_unmasking=lambda: None):
        """From the first page of a game to its result."""
        self.before_unmasking = before_unmasking
        while not re.search("You (win|lose)", text := " ".join(self.rig.text.split())):
            self.read.append(text)
            assert len(self.read) < 300, text
            if "Got it" in text:
                self.read_the_lesson()
                continue
            for pattern, obey in self.ORDERS:
                if found := re.search(pattern, text):
                    obey(self, *found.groups())
            self.answer(text)

    def read_the_lesson(self):
        while self.rig.sees("▼ reads on"):
            before = self.rig.text
            self.rig.press(Key.DOWN)
            if self.rig.text == before:
                break
            self.read[-1] += " " + self.rig.text
        self.rig.ok()

    # The table.

    def having(self, token):
        return [name for name in self.square if self.tokens.get(name) == token]

    def beside(self, token):
        """Those above, below, left or right of any card with this token."""
        spots = [divmod(self.square.index(name), 6) for name in self.having(token)]
        return [
            name
            for at, name in enumerate(self.square)
            if any(abs(at // 6 - row) + abs(at % 6 - column) == 1 for row, column in spots)
        ]

    def place(self, name):
        row, column = divmod(self.square.index(name), 6)
        return ("Centre", "Edge", "Corner")[(row in (0, 3)) + (column in (0, 5))]

    def clear(self, token):
        self.tokens = {name: its for name, its in self.tokens.items() if its != token}

    def turn_dark(self, name):
        del self.tokens[name]
        self.dark.add(name)

    def slip(self):
        """The best of a few tries at getting next to Targets."""
        dice, start, tries = self.chance.choices(TRAITS, k=3), self.square, []
        for _ in range(30):
            self.square = square = list(start)
            for die in dice:
                a = self.chance.choice([at for at in range(24) if TRAIT[square[at]] == die])
                near = [b for b in range(24) if abs(a // 6 - b // 6) + abs(a % 6 - b % 6) == 1]
                b = self.chance.choice(near)
                square[a], square[b] = square[b], square[a]
            tries.append((len({*self.beside("me")} & {*self.having("target")}), square))
        self.square = max(tries)[1]

    # What the screens tell the player to do.

    def lay_out(self):
        self.square = self.chance.sample(CAST, 24)

    def take(self, dollars):
        self.mine += float(dollars)

    def give(self, dollars):
        self.theirs += float(dollars)

    def shuffle(self):
        self.deck = self.chance.sample(CAST, 24)

    def draw_own(self):
        self.tokens[self.deck.pop()] = "me"
        self.refill()

    def refill(self):
        while len(self.having("target")) < 3:
            self.tokens[self.deck.pop()] = "target"

    def fan(self):
        self.mark_rivals(self.deck.pop())
        self.stack = [self.deck.pop() for _ in range(min(2, len(self.deck)))]
        self.mark_threats(" ".join(TRAIT[name] for name in self.stack))

    def mark_targets(self, names):
        self.clear("target")
        self.tokens |= dict.fromkeys(names_in(names), "target")

    def mark_rivals(self, names):
        self.tokens |= dict.fromkeys(names_in(names), "rival")

    def mark_threats(self, traits):
        for name in set(self.square) - self.dark:
            if TRAIT[name] in traits:
                self.tokens.setdefault(name, "threat")

    def unmark(self, names):
        for name in set(names_in(names)) & set(self.having("threat")):
            del self.tokens[name]

    def stake(self, name):
        self.mine -= 1
        self.wagers.append(name)

    def flip_the_stack(self):
        self.mark_rivals(" ".join(set(self.stack) - set(self.wagers)))

    def catch(self, names, dollars):
        for name in names_in(names or "") or set(self.stack) & set(self.wagers):
            self.turn_dark(name)
        self.take(dollars)

    def clear_threats(self):
        self.clear("threat")
        self.wagers = []

    def pay_a_theft(self, who, dollars):
        (self.take if who == "You" else self.give)(dollars)
        self.turn_dark(self.robbed[-1])

    ORDERS = (
        (r"Deal the Characters face up, 6 by 4", lay_out),
        (rf"Take the dice[^.]*{MONEY}\. \d", take),
        (rf"Give the Rivals {MONEY}", give),
        (r"Shuffle the Townsfolk", shuffle),
        (
            r"Keep 1, and put the Cutpurse token .* Target tokens on the 3 that you did not keep",
            draw_own,
        ),
        (r"Refill to 3 Targets", refill),
        (r"Fan [^.]* Foes' Stack\. Place its Rival and Threat tokens", fan),
        (rf"Targets(?: now)?: {NAMES}", mark_targets),
        (rf"(?:New Rival|Flip to Rival): {NAMES}", mark_rivals),
        (r"Threats: all free ([A-Z]{3}(?: [A-Z]{3})?)", mark_threats),
        (rf"Top of the deck: ({NAME}).* take any Threat token off", unmark),
        (rf"No Threat token on {NAMES}", unmark),
        (rf"Put \$1 on ({NAME})", stake),
        (r"Flip (?:its 2|uncaught) Threats to Rivals", flip_the_stack),
        (rf"Caught ?{NAMES}?: turn dark, take {MONEY}", catch),
        (r"Clear (?:other )?Threats", clear_threats),
        (rf"Theft \d: (You|Rivals) take {MONEY}\. Turn it dark", pay_a_theft),
    )

    # What the screens ask.

    def answer(self, text):
        rig = self.rig
        if "Who will you be?" in text:
            assert "Put the Cutpurse token on your pick" in text
            self.tokens[name := self.chance.choice(names_in(text))] = "me"
            rig.choose(name)
        elif "Which ability?" in text:
            rig.choose("Charisma" if self.round % 2 else "Intelligence")
        elif "Put back?" in text:
            rig.choose(self.chance.choice(names_in(text)))
        elif "Which neighbour?" in text:
            rig.choose(self.suspects()[0])
        elif "How many Wagers?" in text:
            rig.number(len(self.wagers))
        elif "How many were right?" in text:
            rig.choose(len({*self.wagers} & {*self.stack}))
        elif "Unmask" in text:
            self.take_a_turn(text)
        elif re.search(r"(to|by) a Rival\?", text):
            self.rob("rival") or rig.choose("no")
        elif "Target next to you?" in text:
            self.rob("me") or rig.choose("no")
        elif "Rival next to you?" in text:
            self.end_the_round(text)
        elif "Who was robbed?" in text:
            rig.choose(self.robbed[-1])
        elif "Who is still a Target?" in text:
            rig.choose(*self.having("target"))
        else:
            assert text.endswith("OK Next"), text
            rig.ok()

    def suspects(self):
        return [
            n for n in self.beside("me") if self.tokens.get(n) == "threat" and n not in self.wagers
        ]

    def take_a_turn(self, text):
        if "Tokens, roll, then slip" in text:
            self.round += 1
            # The player has doubles in most rounds, as far as the companion can tell.
            if not self.stack and self.round < 4 and self.chance.random() < 0.7:
                return self.rig.choose("Doubles")
        if not self.wagers:
            self.slip()
            self.before_unmasking()
        if "Wager▶" in text and (suspects := self.suspects()):
            for name in suspects[: int(self.mine)] if self.stack else ():
                self.stake(name)
            return self.rig.choose("Wager")
        return self.rig.choose("Unmask")

    def rob(self, thief):
        victims = [name for name in self.beside(thief) if self.tokens.get(name) == "target"]
        if victims:
            self.robbed.append(victims[0])
            self.rig.choose(self.place(victims[0]))
        return victims

    def end_the_round(self, text):
        if stiff := {*self.beside("me")} & {*self.having("rival")}:
            dollars = float(re.search(f"Yes: pay {MONEY}", text)[1])
            self.take(-dollars)
            self.give(dollars)
        self.rig.choose("stiff" if stiff else "no")
