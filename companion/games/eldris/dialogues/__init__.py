"""The questions that the companion asks. Each dialogue ends in the moves that it learnt of."""
