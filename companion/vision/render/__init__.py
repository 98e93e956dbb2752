"""Rendered dice, for the stand-in camera, the tests and the training of the networks."""
