"""What Thieves Den shows."""
