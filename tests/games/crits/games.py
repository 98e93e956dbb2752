"""Short ways to set up a game of Crits & Tricks for a test."""

from companion.engine.conversation import converse
from companion.engine.ledger import Track
from companion.engine.luck import Luck
from companion.engine.match import Match
from companion.engine.prompts import Choose
from companion.engine.setup import Setup
from companion.games.crits import GAME

NAMES = ("Ann", "Bo", "Cy", "Di")
HIS_ROLL = "d4=2 d6=5 d8=3 d10=4 d12=6 d20=17"


def game(seats, lines="", track="full", **terms):
    """game(2, "lead Ann; challenge tricky")"""
    return play(Match.start(GAME, Setup(NAMES[:seats], Track(track), terms)), lines)


def play(match, lines):
    return match.play_lines(line for line in lines.split(";") if line.strip())


def talk(script, *answers):
    """Answers a dialogue, choices by their labels. Returns it, and the questions that it asked."""
    conversation, questions = converse(script), []
    for answer in answers:
        prompt = conversation.prompt
        questions.append(prompt.question)
        if isinstance(prompt, Choose):
            answer = [choice.label for choice in prompt.choices].index(answer)
        conversation = conversation.answer(answer)
    return conversation, questions


def dialogue(match):
    return lambda: match.referee.dialogue(match.state, Luck("test"))


def errand(match, label):
    errands = match.referee.errands(match.state, Luck("test"), match.steps())
    return {errand.label: errand.script for errand in errands}[label]
