"""The solo coach, its entries in the menu, and the players of simulated games."""
