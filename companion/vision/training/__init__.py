"""Trains the two networks on rendered pictures. Nothing else imports this package."""
