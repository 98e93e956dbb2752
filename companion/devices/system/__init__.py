"""The box as a Linux machine: its boot settings, its GPIO pins and its service."""
