"""What every game has to get right. Each check is a function that raises AssertionError."""
