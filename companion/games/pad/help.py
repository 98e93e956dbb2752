"""The rule for each step, and what it says when it is first met."""

from companion.engine.phrase import Phrase

WHOSE = (
    "Pick whose score it is. A score adds to that player's total, and may be below 0. "
    "On a phone, everyone can fill in the grid at once."
)
POINTS = Phrase(
    "Give the points to add. They may be below 0.",
    short="Up and down change the number, and right adds 5. Left moves to the tens, and beyond.",
)
FINISH = "The totals as they stand decide who wins."
ROW = "Pick the row of the sheet. A row that has a score already is added to."
TOGETHER = "In this game everyone wins, or everyone loses."
LEAVING = "A player who leaves keeps their points, but cannot win unless they come back."

LESSONS = {
    "pad.whose": "Pick whose score it is, and give the number.",
    "pad.points": POINTS,
    "pad.finish": FINISH,
    "pad.row": ROW,
    "pad.together": TOGETHER,
    "pad.leave": LEAVING,
}
