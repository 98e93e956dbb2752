"""What the dice and card readers share: ports, lines, a thread, and a simulated cable."""
