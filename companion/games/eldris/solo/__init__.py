"""The solo game: four rounds against the Rivals."""
