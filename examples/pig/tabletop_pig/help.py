"""How to win, the rule for each step, and the set-up."""

DARE = "Swear in secret to bank a pot this large in one turn. If you do, score it again at the end."
ROLL = "Each roll adds to the pot, but a 1 loses the pot and ends your turn."
HOLD = "Hold to bank the pot. When someone reaches the goal, dares are paid and the most wins."
LESSONS = {"dare": DARE, "roll": ROLL, "again": HOLD}
GOAL = "Bank points by rolling a die. The game ends at {goal}, and the most points win."
CHECKLIST = ("Find a d6.",)
