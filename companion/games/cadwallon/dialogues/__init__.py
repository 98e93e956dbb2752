"""What Cadwallon asks."""
