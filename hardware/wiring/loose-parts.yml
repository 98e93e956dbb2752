metadata:
  title: A bare I2C display and buttons, on the pins of the "adafruit" preset

connectors:
  Pi:
    type: 40-pin header
    pins: [9, 1, 5, 3, 11, 15, 13, 16, 7, 29, 31, 39]
    pinlabels:
      [GND, 3.3 V, GPIO 3, GPIO 2, GPIO 17, GPIO 22, GPIO 27, GPIO 23, GPIO 4, GPIO 5, GPIO 6, GND]
  OLED:
    type: 128x64 I2C module
    pinlabels: [GND, VCC, SCL, SDA]
    notes: Some modules swap GND and VCC. Go by the print.
  Buttons:
    type: Seven push buttons
    pinlabels: [up, down, left, right, ok, back, menu, common]
    notes: Each joins its wire to common. No resistors.

cables:
  Display wires:
    colors: [BK, RD, YE, BU]
    category: bundle
  Button wires:
    colors: [BN, OG, YE, GN, BU, VT, GY, BK]
    category: bundle

connections:
  - - Pi: [9, 1, 5, 3]
    - Display wires: [1-4]
    - OLED: [GND, VCC, SCL, SDA]
  - - Pi: [11, 15, 13, 16, 7, 29, 31, 39]
    - Button wires: [1-8]
    - Buttons: [up, down, left, right, ok, back, menu, common]
