"""After any mix of edits, backups and restores between three data folders, each evening counts
once, as last edited, and nobody gains another's seat."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from random import Random

import pytest

from companion.engine.errors import Refusal
from companion.engine.ledger import Track
from companion.engine.match import Match
from companion.engine.moves import Correct, Stop
from companion.engine.record import read_record
from companion.engine.rules import DropIn
from companion.games import GAMES
from companion.store import person, rows
from companion.store.backup import back_up
from companion.store.checkup import check
from companion.store.history import careers
from companion.store.importing import import_records
from companion.store.restore import restore
from companion.store.saves import Saves
from companion.testing.random_play import RandomPlay
from tests.thorough import THOROUGH

NAMES = ("Ann", "Bo", "Cy", "Anna")
"""So few that different people keep having the same one."""


@dataclass
class Card:
    data: object
    saves: Saves
    edits: dict = field(default_factory=dict)
    """For each evening, the edits that are known to have gone into this card's version of it."""


def content(save):
    return [step.move for step in save.match.steps()], len(save.people), save.date


def contents(saves):
    return {play.uid: content(saves.load(play.id)) for play in saves.each_summary()}


class Mix:
    def __init__(self, root, game, seed):
        self.root, self.game, self.games = root, game, {game.key: game}
        self.chance, self.play, self.numbers = Random(seed), RandomPlay(seed), count()
        self.cards = [Card(root / name, Saves(root / name, self.games)) for name in "abc"]
        self.backups, self.exports = [], []
        self.sat, self.merges = {}, set()
        """Who began each evening, and who was ever merged into whom, by their marks of birth."""

    def born(self, card, id):
        with card.saves.database.reading() as db:
            (found,) = person.select(db, "id = ?", id)
        (mark,) = found.marks(person.BORN)  # A second one means that two people became one.
        return mark

    def any_game(self, card):
        if not (plays := card.saves.summaries()):
            raise Refusal("There is no game yet")
        return card.saves.load(self.chance.choice(plays).id)

    def anyone(self, people):
        if not people:
            raise Refusal("There is nobody yet")
        return self.chance.choice(people).id

    def edited(self, card, uid):
        card.edits[uid] = card.edits.get(uid, frozenset()) | {next(self.numbers)}

    def store(self, card, save, match):
        card.saves.commit(save, replace(save, match=match), keep_place=save.match.ledger.over)
        self.edited(card, save.uid)

    # What may happen.

    def begin(self, card):
        names, game = self.chance.sample(NAMES, 2), self.game
        ids = [(card.saves.people.named(n) or card.saves.people.add(n)).id for n in names]
        match = self.play.start(game, 2, Track.GUIDE, names)
        if game.ladder and self.chance.random() < 0.5:
            bots = dict.fromkeys([1] * game.has_automa, next(iter(game.bots)))
            setup = self.play.start(game, 1 + len(bots), Track.GUIDE, names, bots=bots).setup
            rung = {"rung": str(self.chance.randint(1, 2))}
            match, ids = Match.start(game, replace(setup, terms=setup.terms | rung)), ids[:1]
        save = card.saves.create(self.further(match), people=ids)
        self.sat[save.uid] = [self.born(card, id) for id in ids]
        self.edited(card, save.uid)

    def further(self, match):
        ending = self.chance.random()
        for _ in range(self.chance.randint(1, 3)):
            match = match if match.ledger.over else self.play.move(match)
        if ending < 0.2 and not match.ledger.over:
            return match.play(Stop())
        totals = " ".join(str(self.chance.randint(1, 30)) for _ in match.scorers)
        for line in (f"scoring {totals}", "end") * (ending > 0.5):
            with suppress(Refusal):
                return self.play.finish(match.play_lines([line]))
        return match

    def play_on(self, card):
        save = self.any_game(card)
        if save.match.ledger.over:
            seat, units = self.chance.randrange(len(save.people)), save.match.rules.currency.units
            self.store(
                card, save, save.match.play(Correct(seat, self.chance.randint(0, 40) * units))
            )
        else:
            self.store(card, save, self.further(save.match))

    def undo(self, card):
        save = self.any_game(card)
        self.store(card, save, save.match.undo())

    def seat_a_latecomer(self, card):
        save = self.any_game(card)
        match, name = save.match, f"Late {next(self.numbers)}"
        if isinstance(match.rules, DropIn) and not match.ledger.over and len(save.people) < 4:
            match = match.with_latecomers([*match.setup.players[2:], name])
            self.store(card, save, match.play(match.rules.joining(len(save.people))))

    def set_date(self, card):
        save = self.any_game(card)
        card.saves.set_date(save.id, f"20{self.chance.randint(10, 99)}-01-01")
        self.edited(card, save.uid)

    def delete(self, card):
        card.saves.delete((save := self.any_game(card)).id)
        del card.edits[save.uid]

    def choose(self, card):
        for other in card.saves.other_versions(limit=1):
            if None in other.play.people[: len(self.sat[other.play.uid])]:
                return  # A record that names somebody else: choosing it gives the seat on purpose.
            wanted = content(card.saves.load_version(other.number))
            assert content(card.saves.load(card.saves.choose_version(other.number))) == wanted
            self.edited(card, other.play.uid)

    def export(self, card):
        self.exports.append((card, self.any_game(card).record().text()))

    def import_(self, card):
        for text in [text for whose, text in self.exports if whose is card][-2:]:
            record = read_record(text, self.games)
            if (uid := record.notes["id"]) in card.edits:
                before = contents(card.saves)[uid]
                import_records(card.saves, lambda record=record: [record])
                if contents(card.saves)[uid] != before:
                    self.edited(card, uid)

    def rename(self, card):
        people = card.saves.people
        people.rename(self.anyone(people.everyone()), self.chance.choice(NAMES))

    def remove(self, card):
        card.saves.people.remove(self.anyone(card.saves.people.everyone()))

    def merge(self, card):
        gone, kept = (self.anyone(card.saves.people.everyone()) for _ in range(2))
        card.saves.people.merge(gone, into=kept)
        self.merges.add((self.born(card, gone), self.born(card, kept)))

    def separate(self, card):
        card.saves.people.separate(self.anyone(card.saves.people.merged()))

    def undo_people(self, card):
        card.saves.people.undo()

    def back_up(self, card):
        back_up(card.data, self.games, file := self.root / f"{next(self.numbers)}.zip")
        self.backups.append((file, card, contents(card.saves), dict(card.edits)))

    def restore(self, card):
        if not self.backups or self.chance.random() < 0.5:
            self.back_up(self.chance.choice(self.cards))
        file, source, theirs, their_edits = self.chance.choice(self.backups[-4:])
        ours, merged = contents(card.saves), card.saves.people.merged()
        card.saves.close()
        restore(file, card.data, self.games)
        card.saves = Saves(card.data, self.games)

        now = contents(card.saves)
        assert now.keys() == ours.keys() | theirs.keys()
        kept = [content(card.saves.load_version(v.number)) for v in card.saves.other_versions()]
        for uid, edits in their_edits.items():
            mine = card.edits.get(uid, frozenset())
            if uid not in ours or edits > mine:
                assert now[uid] == theirs[uid]
                card.edits[uid] = edits
            elif edits <= mine:
                assert now[uid] == ours[uid]
            elif ours[uid] == theirs[uid]:
                card.edits[uid] = frozenset({next(self.numbers)})
            else:
                assert now[uid] in (ours[uid], theirs[uid])
                card.edits[uid] = mine if now[uid] == ours[uid] else edits
            match = card.saves.load(self.number(card, uid)).match
            line = [step.move for step in (*match.steps(), *match.undone)]
            for moves, *_ in (theirs[uid], ours.get(uid, theirs[uid])):
                assert line[: len(moves)] == moves or moves in [each[0] for each in kept]
        if source is card:  # Its own past has no merge that it has not seen.
            assert {p.id for p in card.saves.people.merged()} <= {p.id for p in merged}

    def number(self, card, uid):
        with card.saves.database.reading() as db:
            return rows.number_of(db, uid)

    # What always holds.

    def check(self, card):
        saves, plays = card.saves, list(card.saves.each_summary())
        assert sorted(play.uid for play in plays) == sorted(card.edits)
        for play in plays:
            with saves.database.reading() as db:
                stored = rows.ids_in(rows.row_of(db, play.id))
            people = list(filter(None, play.people))
            assert len(set(people)) == len(people)
            for sat, id, today in zip(self.sat[play.uid], stored, play.people, strict=False):
                assert self.born(card, id) == sat
                assert self.born(card, today) in self.merged_with(sat)
        names = [each.name for each in saves.people.everyone() if not each.removed]
        assert len(set(names)) == len(names)
        found = {c.person: (c.plays, c.wins, c.best_score) for c in careers(saves)}
        assert found == added_up(plays)
        for each in saves.people.everyone() * bool(self.game.ladder):
            assert saves.rung(self.game, each.id) == climbed(plays, each.id)

    def merged_with(self, mark):
        marks = {mark}
        for _ in self.merges:
            marks |= {kept for gone, kept in self.merges if gone in marks}
        return marks

    def run(self, steps):
        weights = {self.begin: 3, self.play_on: 6, self.undo: 6, self.restore: 7, self.back_up: 2}
        weights |= {self.rename: 2, self.merge: 3, self.seat_a_latecomer: 2}
        rest = (self.set_date, self.delete, self.choose, self.export, self.import_, self.remove)
        weights |= dict.fromkeys((*rest, self.separate, self.undo_people), 1)
        for action in self.chance.choices(list(weights), list(weights.values()), k=steps):
            card = self.chance.choice(self.cards)
            if action in (self.restore, self.back_up, self.import_):
                action(card)
            else:
                with suppress(Refusal):
                    action(card)
            self.check(card)
        for card in self.cards:
            card.saves.close()
            assert check(card.data, self.games) == []


def added_up(plays):
    counts, wins, bests = Counter(), Counter(), {}
    for play in (play for play in plays if play.decided):
        for name, id in zip(play.players, play.people, strict=True):
            counts[id] += 1
            wins[id] += name in play.winners
            bests.setdefault(id, []).extend(
                [play.scores[name]] if name in play.scored and not play.ended_early else []
            )
    return {id: (counts[id], wins[id], max(bests[id], default=None)) for id in counts if id}


def climbed(plays, id):
    rung, losses = 1, 0
    for play in reversed(plays):
        if play.rung and play.people[0] == id and play.over and not play.ended_early:
            if play.players[0] not in play.winners:
                losses += play.rung == rung
            elif play.rung >= rung:
                rung, losses = play.rung + 1, 0
            if losses == 2:
                rung, losses = max(rung - 1, 1), 0
    return rung


@pytest.mark.parametrize("seed", range(12 if THOROUGH else 1))
@pytest.mark.parametrize("key", GAMES)
def test_each_evening_counts_once_and_nobody_gains_anothers_seat(tmp_path, key, seed):
    Mix(tmp_path, GAMES[key], seed + 100 * list(GAMES).index(key)).run(150 if THOROUGH else 55)
