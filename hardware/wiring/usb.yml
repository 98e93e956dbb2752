metadata:
  title: Readers on USB

connectors:
  Pi:
    type: Zero 2 W
    pinlabels: [USB (not PWR)]
  Hub:
    type: USB hub with a micro-USB plug
    pinlabels: [To the Pi, Port 1, Port 2, Port 3]
  Camera:
    type: /dev/companion-camera
    pinlabels: [USB]
  ESP32-S3:
    type: /dev/companion-dice
    pinlabels: [USB (not UART)]
  Adapter:
    type: /dev/companion-cards
    pinlabels: [USB, GND, 3.3 V, RX, TX]
    notes: USB to serial, set to 3.3 V
  PN532:
    type: PN532 V3 module
    pinlabels: [GND, VCC, TXD (SDA), RXD (SCL)]
    notes: Both switches off (HSU)

cables:
  Wires:
    colors: [BK, RD, GN, YE]
    category: bundle

connections:
  - [Pi: 1, "--", Hub: 1]
  - [Hub: 2, "--", Camera: 1]
  - [Hub: 3, "--", ESP32-S3: 1]
  - [Hub: 4, "--", Adapter: 1]
  - - Adapter: [GND, 3.3 V, RX, TX]
    - Wires: [1-4]
    - PN532: [GND, VCC, TXD (SDA), RXD (SCL)]
