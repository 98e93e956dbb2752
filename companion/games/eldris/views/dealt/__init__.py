"""What is shown of a game that the companion deals."""
