metadata:
  title: A PN532 on the Pi's own UART

connectors:
  Pi:
    type: 40-pin header
    pins: [6, 1, 10, 8]
    pinlabels: [GND, 3.3 V, GPIO 15, GPIO 14]
  PN532:
    type: PN532 V3 module
    pinlabels: [GND, VCC, TXD (SDA), RXD (SCL)]
    notes: Both switches off (HSU). Never 5 V.

cables:
  Wires:
    colors: [BK, RD, GN, YE]
    category: bundle

connections:
  - - Pi: [6, 1, 10, 8]
    - Wires: [1-4]
    - PN532: [GND, VCC, TXD (SDA), RXD (SCL)]
