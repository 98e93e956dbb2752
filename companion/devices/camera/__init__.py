"""The camera over the dice tray, its worker process, and a tray that is only rendered."""
