"""A newcomer plays solo Crits & Tricks from an empty data folder, and then plays again.

The player has real cards and dice, knows no rules, and reads nothing but the OLED.
"""

import re
from random import Random

from companion.games.crits.components import DICE, FIRST_SUITS, Suit, Throw
from companion.games.crits.rules.tricks import beats
from companion.testing import Rig

CEILING = 65


class Cardboard:
    """Each thing that happens to it is asked for by some words on the screen."""

    def __init__(self, rig, seed):
        self.rig, self.chance, self.tricks, self.quests = rig, Random(seed), [], 0
        self.lessons = []

    def read(self):
        while self.rig.sees("New step"):
            self.lessons.append(self.rig.text)
            self.rig.ok()
        return self.rig.text

    def play(self):
        while "Rematch" not in (text := self.read()):
            if "Take Bard+7 cards" in text:
                self.deal(text)
            if "Quest" in self.rig.labels and len(self.dice) % 2 == 0 and self.owed:
                self.claim()
            elif "Flip his card" in text:
                self.lead(self.his_deck.pop(), None)
            elif "Lead card + die" in text:
                card = self.hand.pop()
                self.lead(Suit.ROGUE if card is Suit.BARD else card, card)
            elif "Who won?" in text:
                self.finish_trick(text)
            else:
                self.rig.ok()

    def deal(self, text):
        assert "Roll 6" in text and "8 are his" in text and "3 of 4 Quests" in text
        deck = self.chance.sample(FIRST_SUITS * 5, 15)
        self.hand, self.his_deck, self.owed = [Suit.BARD, *deck[:7]], deck[7:], False
        self.dice = [Throw(die, self.chance.randint(1, die)) for die in DICE]

    def claim(self):
        self.rig.choose("Quest")
        self.read()
        self.rig.choose("$3")
        self.owed, self.quests = False, self.quests + 1

    def lead(self, suit, card):
        self.suit, self.card = suit, card
        self.rig.choose(suit.label)

    def finish_trick(self, text):
        leading = "He plays a Bard" in text
        assert leading == (self.card is not None) != ("Play yours" in text)
        if not leading:
            self.card = min(
                self.hand, key=lambda card: (card is not self.suit, card is not Suit.BARD)
            )
            self.hand.remove(self.card)
        mine, his = self.dice.pop(), Throw(*map(int, re.search(r"d(\d+)=(\d+)", text).groups()))
        won = self.card in (self.suit, Suit.BARD) and self.screen_says_it_wins(mine, text)
        assert won == (
            self.card in (self.suit, Suit.BARD) and beats(self.suit, mine, his, leading=leading)
        )
        self.rig.choose("Me" if won else "Drakor")
        self.tricks.append(won)
        self.owed = True

    def screen_says_it_wins(self, mine, text):
        ways = re.search(r"Beat: (.*?) (Play yours|He plays)", text)
        for way in ways[1].split(", or ") if ways else ():
            values, _, die = way.partition(" on d")
            if low := re.fullmatch(r"(\d+)(?:\+|-(\d+))", values):
                values = "/".join(map(str, range(int(low[1]), int(low[2] or 20) + 1)))
            if str(mine.value) in values.split("/") and mine.die >= int(die.strip("+") or 0):
                return True
        return False


def test_a_first_game_teaches_and_the_second_is_quick(tmp_path, record_property):
    with Rig(tmp_path, taught=False, seed="first") as rig:
        for wanted in ("new", "crits", "start"):
            rig.choose(wanted)
        assert rig.sees("How to win") and rig.sees("$25")
        set_up = " ".join(rig.match.presenter.checklist())
        assert "Drakor's deck" in set_up and "his dice" in set_up
        first = Cardboard(rig, 1)
        first.play()
        assert len(first.tricks) == 18 and 0 < sum(first.tricks) < 18
        assert len(first.lessons) == len(set(first.lessons)) == 5
        record_property("first game", rig.presses)

        rig.choose("home")
        before, second = rig.presses, Cardboard(rig, 2)
        for wanted in ("new", "crits", "start"):
            rig.choose(wanted)
        assert not rig.sees("How to win")
        second.play()
        assert (len(second.tricks), second.quests, second.lessons) == (18, 9, [])
        record_property("second game", rig.presses - before)
        assert rig.presses - before <= CEILING
