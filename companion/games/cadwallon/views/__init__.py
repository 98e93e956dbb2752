"""What Cadwallon shows."""
