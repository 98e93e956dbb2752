"""What the companion asks: a round's start, solo and table tricks, full plays, and menu actions."""
