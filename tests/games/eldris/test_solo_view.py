"""What the solo player is shown and offered, with and without the owner's names."""

from companion.engine import sight
from companion.engine.views import Look
from tests.games.eldris.tables import (
    IDLE,
    NAMED,
    TRIPLES,
    answer,
    ask,
    dealt,
    offered,
    play,
    scores,
    start,
)


def cells(board):
    return {cell.place: cell for row in board.rows for cell in row}


def looks(match, look):
    (board,) = sight.view(match).panels[0].parts
    return {place for place, cell in cells(board).items() if cell.look is look}


def test_the_map_shows_every_role():
    match = dealt()
    assert looks(match, Look.HERO) == {"c2"}
    assert looks(match, Look.GOAL) == {"a1", "f1", "a4"}
    assert looks(match, Look.FOE) == {"d4"}
    assert looks(match, Look.SUSPECT) == {"e1", "a2", "b2", "a3", "b3", "c3", "d3"}


def test_the_nick_phase_is_shown_step_by_step():
    match = play(dealt("dex2 con2 str1", "con4 dex int", box=NAMED), TRIPLES, IDLE, "wager dex4")
    match = play(match, "unmask dex4 int3")
    *steps, summary = match.presenter.recap(match.last)
    shown = [(p.title, {at for at, c in cells(p.parts[0]).items() if c.lit}) for p in steps]
    assert shown == [
        ("Unmasked: Ranger, Sorcerer", {"b2", "c3"}),
        ("Wager won Ranger +$2", {"b2"}),
        ("Rivals rob Assassin $2", {"f1", "f2"}),
        ("You rob Beastmaster +$1", {"c2", "d2"}),
        ("Stiff Competition -$1.5", {"c2", "c3"}),
    ]
    assert {at for at, cell in cells(steps[-1].parts[0]).items() if cell.dark} == {"b2", "f1", "d2"}
    assert summary.parts[0].rows == (("You +$1.5", "$2.5"), ("Rivals +$3.5", "$3.5"))


def test_the_harder_game_gives_no_token_away():
    listed, unlisted = (
        play(dealt(threats=t, box=NAMED), TRIPLES, IDLE) for t in ("listed", "unlisted")
    )
    assert offered(ask(listed, "Wager $1")) == ["Ranger", "Sorcerer"]
    assert offered(ask(unlisted, "Wager $1")) == ["Gladiator", "Ranger", "Beastmaster", "Sorcerer"]
    assert ask(unlisted, "Wager $1", "Gladiator").prompt.question == "No Wager"
    assert not looks(unlisted, Look.SUSPECT)
    guided = dealt(track="guide", threats="unlisted", box=NAMED)
    assert "Artificer" not in str([guided.presenter.recap(guided.last), sight.view(guided)])


def test_strength_is_still_on_offer_after_the_slips_if_it_would_rob():
    assert "Strength" not in offered(ask(play(dealt(), TRIPLES, IDLE)))
    assert answer(play(dealt("str2 dex2 wis3"), TRIPLES, IDLE), "Strength").state.strength


def test_a_guided_roll_says_what_its_doubles_offer():
    assert ask(play(dealt(track="guide"), "roll wis con wis")).prompt.question == "Doubles: Wisdom"


def test_the_sigil_rerolls_only_the_dice_picked():
    match = play(dealt(), "roll str dex con")
    rolls = {
        ask(match, "Sigil", "Dexterity", "Reroll 1", seed=str(s)).outcome.faces for s in range(40)
    }
    assert {(first, last) for first, _, last in rolls} == {("str", "con")} and len(rolls) == 6


def test_a_guided_game_with_the_cardboard_deck_asks_for_no_card():
    match = answer(start(track="guide", deck="cardboard"), "Wager", "1")
    match = answer(match, "A Rival", "Corner $2", "Me", "Centre $1", "Nobody", "Yes")
    assert (match.ledger.round, scores(match)) == (2, (2.5, 3.5))
