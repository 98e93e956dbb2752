"""What Thieves Den asks."""
