"""Plays any game by answering its dialogues at random."""

import random
from dataclasses import dataclass, field

from companion.engine.conversation import converse
from companion.engine.ledger import Track
from companion.engine.luck import Luck
from companion.engine.match import Match
from companion.engine.moves import Move
from companion.engine.presenter import Advice, Job
from companion.engine.prompts import Roll
from companion.engine.setup import Setup
from companion.ui.oled.tour import any_answer

NAMES = ("Ann", "Mary Jo", "Zoë", 'Bo "B", #2', "=A1+2", "O'Neil")
LONGEST_GAME = 5000


def tables(games):
    """Every game at every player count and both levels."""
    return [
        (game, seats, track) for game in games.values() for seats in game.seats for track in Track
    ]


def table_id(table):
    game, seats, track = table
    return f"{game.key}-{seats}-{track}"


def rolled_by(luck):
    def knows(prompt):
        if isinstance(prompt, Roll) and prompt.purpose:
            return luck.rolls(prompt.dice, *prompt.purpose)
        return None

    return knows


@dataclass
class RandomPlay:
    """`asked` collects each prompt with the match at which it was asked."""

    seed: int
    asked: list = field(default_factory=list)
    conversations: list = field(default_factory=list)

    def __post_init__(self):
        self.chance, self.luck = random.Random(self.seed), Luck(str(self.seed))

    def talk(self, script, match=None):
        talk = converse(script, rolled_by(self.luck))
        while talk.prompt:
            self.asked.append((match, talk.prompt))
            talk = talk.answer(any_answer(talk.prompt, self.chance))
        self.conversations.append(talk)
        return talk

    def start(self, game, seats, track, names=NAMES, box=None):
        terms = {
            rule.key: self.chance.choice(list(rule.choices)) if self.seed else rule.default
            for rule in game.rules_for(seats)
        }
        setup = Setup(tuple(names[:seats]), track, terms)
        if game.prepare:
            own = self.talk(lambda: game.prepare(setup, box or {})).outcome
            setup = Setup(setup.players, track, {**terms, **own})
        return Match.start(game, setup, box)

    def move(self, match, errands=0.1):
        """One dialogue further. Advice is asked for, but no search is run."""
        referee, state = match.referee, match.state
        script = lambda: referee.dialogue(state, self.luck)  # noqa: E731
        if self.chance.random() < errands:
            offered = referee.errands(state, self.luck, match.steps())
            script = self.chance.choice(offered).script if offered else script
        talk = self.talk(script, match)
        moves = talk.outcome
        if moves is None or isinstance(moves, Advice | Job):
            return match
        for index, move in enumerate((moves,) if isinstance(moves, Move) else moves):
            match = match.play(move, automatic=index > 0 or not talk.asked)
        return match

    def finish(self, match):
        for _ in range(LONGEST_GAME):
            if match.ledger.over:
                return match
            match = self.move(match)
        raise AssertionError("Random play did not end")
