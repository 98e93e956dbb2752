"""What is in the box: the characters, the Square that they form, the Slip Dice and the coins."""
