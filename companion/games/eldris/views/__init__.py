"""What is shown: the status, the panels, the log and the pages to read."""
