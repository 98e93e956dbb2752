"""The lines of a Pi's config.txt that turn each bus on, for the installer and the doctor."""

from companion.devices.boards import DisplayWiring

CONFIG = "/boot/firmware/config.txt"
CMDLINE = "/boot/firmware/cmdline.txt"


def display_lines(wiring: DisplayWiring) -> list[str]:
    match wiring.bus, wiring.port:
        case "i2c", 1:
            return ["dtparam=i2c_arm=on", "dtparam=i2c_arm_baudrate=400000"]
        case "i2c", 0:
            return ["dtparam=i2c_vc=on", "dtparam=i2c_vc_baudrate=400000"]
        case "spi", 0:
            return ["dtparam=spi=on"]
        case "spi", 1:
            return [f"dtoverlay=spi1-{wiring.device + 1}cs"]
    return []  # any other bus needs an overlay of the owner's choosing


def header_uart(model: str | None) -> tuple[str, str]:
    """The port of GPIO 14 and 15, and its line. On a Pi 5, serial0 is the debug connector."""
    if model and model.startswith(("Raspberry Pi 5", "Raspberry Pi Compute Module 5")):
        return "/dev/ttyAMA0", "dtparam=uart0=on"
    return "/dev/serial0", "enable_uart=1"


def is_serial_console(word: str) -> bool:
    """Whether this word of cmdline.txt puts a login on the UART, where it would fight a reader."""
    return word.startswith(("console=serial0", "console=ttyAMA0", "console=ttyS0"))
