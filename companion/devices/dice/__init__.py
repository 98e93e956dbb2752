"""Dice readers on a serial port, and a simulated tray."""
