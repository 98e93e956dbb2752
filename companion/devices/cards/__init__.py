"""Card readers on a serial port, and a simulated PN532."""
