"""The OLED, its two controllers, and a model of the panel."""
