"""Trains the camera's networks on rendered pictures. It is not part of the installed package."""
