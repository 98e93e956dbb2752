"""The Wi-Fi: the network that the box is on, one of its own, and joining another."""
