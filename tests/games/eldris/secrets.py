"""The only secret in an Eldris record is which ability a player at a table took."""

from companion.games.eldris.moves import Ability


def disguise(match, viewer):
    def twin(step):
        if match.setup.solo or not isinstance(step.move, Ability):
            return step.move
        if step.before.ledger.turn == viewer:
            return step.move
        others = [trait for trait in step.before.throw.abilities if trait != step.move.trait]
        return Ability(others[0]) if others else step.move

    return [twin(step) for step in match.steps()]
