"""What the table is shown: the status and panels, the log, and the sums."""
