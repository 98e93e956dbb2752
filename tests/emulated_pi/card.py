"""The guest's SD card, kernel and device tree: Debian, made to look like Raspberry Pi OS Lite.

No package's own scripts are run, as that would take an hour under emulation. What little of their
work the guest needs is done here, or lies in overlay/.
"""

import lzma
import re
import shutil
import sys
import zipfile
from pathlib import Path

from tests.emulated_pi.debian import Archive, as_installed, output, unpack

OVERLAY = Path(__file__).with_name("overlay")
CARD_BYTES = 2 << 30  # QEMU wants a power of two
PARCEL_AT = CARD_BYTES - (256 << 20)  # past the file system, where files are handed to the guest

INSTALLED = """
    ?essential apt avahi-daemon busybox-static ca-certificates dbus hostapd iproute2 iw kmod
    libnss-mdns mawk network-manager nftables polkitd procps python3 sudo systemd-sysv udev
    wpasupplicant
""".split()  # noqa: SIM905
ON_OFFER = ("python3-venv", "python3-spidev", "dnsmasq-base", "espeak-ng", "alsa-utils")
"""What the installer may ask apt for. These lie in a repository on the card."""

MASKED = """
    apt-daily.timer apt-daily-upgrade.timer dev-hugepages.mount dev-mqueue.mount getty@.service
    getty-static.service serial-getty@.service systemd-binfmt.service systemd-firstboot.service
    systemd-hwdb-update.service systemd-journal-catalog-update.service
""".split()  # noqa: SIM905

AT_BOOT = ("bcm2835", "crc32c_generic", "ext4")
# Only these are on the card: QEMU lacks the hardware behind many of the others.
MODULES = (
    *AT_BOOT,
    *("autofs4", "cdc-acm", "i2c-bcm2835", "i2c-dev", "spi-bcm2835", "usbserial", "videodev"),
    *("mac80211_hwsim", "ccm", "cmac", "ctr", "gcm", "ghash-generic", "snd-aloop"),
    *("nft_chain_nat", "nft_ct", "nft_masq", "nft_reject_ipv4"),
)

# QEMU skips the boot firmware, so this does what config.txt and the firmware would.
DEVICE_TREE = """
/ { system { linux,revision = <0x902120>; }; };
&{/soc/serial@7e201000} { /delete-node/ bluetooth; };
&{/soc/watchdog@7e100000} { status = "disabled"; };
&{/soc/spi@7e204000} {
    status = "okay";
    /delete-property/ dmas;
    /delete-property/ dma-names;
    spidev@0 { compatible = "rohm,dh2228fv"; reg = <0>; spi-max-frequency = <125000000>; };
};
"""

INIT = """#!/busybox sh
/busybox mkdir /dev /root
/busybox mount -t devtmpfs dev /dev
# QEMU has no pull-up resistors, so raise the pins of both boards' buttons.
/busybox devmem 0x3f20001c 32 0x0cfb2070
for module in /*.ko; do /busybox insmod $module; done
until [ -e /dev/mmcblk0 ]; do /busybox sleep 1; done
/busybox mount -t ext4 -o noatime /dev/mmcblk0 /root
exec /busybox switch_root /root /sbin/init
"""


def build(work, folder, tools, old_source):
    """Leaves `card`, `kernel`, `initrd` and `dtb` in the folder."""
    archive, root, kernel = Archive(work / "apt-guest", "arm64"), work / "root", work / "kernel"
    debs = archive.fetch("base", INSTALLED)
    unpack(debs, root)
    unpack([archive.fetch_first_dependency("linux-image-arm64")], kernel)
    archive.status.write_text("".join(map(as_installed, debs)))
    _configure(root, archive.status, debs, tools)
    _offer(archive.fetch("offered", ON_OFFER), root / "srv/apt", work)
    at_boot = _copy_modules(kernel, root, tools)
    shutil.copytree(old_source, root / "srv/old")
    lay_release(root, old_source, tools)

    shutil.copy(next(kernel.glob("boot/vmlinuz-*")), folder / "kernel")
    _write_initrd(folder / "initrd", root, at_boot, tools)
    tree = next(kernel.rglob("bcm2837-rpi-3-a-plus.dtb"))
    source = tools.run("dtc", "-q", "-I", "dtb", "-O", "dts", tree) + DEVICE_TREE
    tools.run("dtc", "-q", "-O", "dtb", "-o", folder / "dtb", input=source)
    write_card(folder / "card", root)


def write_card(file, root):
    with file.open("wb") as card:
        card.truncate(CARD_BYTES)
    make = ("/usr/sbin/mke2fs", "-q", "-t", "ext4", "-E", "assume_storage_prezeroed=1", "-d", root)
    output("fakeroot", *make, file, f"{PARCEL_AT >> 10}k")


def lay_release(root, source, tools):
    """The environment that a release's installer would build, which it then finds complete."""
    rehearsal = ("--root", source / "nowhere", "--dry-run", "--board", "adafruit")
    said = _python(tools, source / "systemd/install.py", *rehearsal)
    home = re.search(r"/opt/companion/release-\w+", said)[0]
    folder = root / home.lstrip("/")
    packages = folder / "lib/python3.13/site-packages"
    pip("install", "--no-compile", "--target", packages, source)
    _compile(packages, root, tools)
    script = (packages / "bin/companion").read_text().partition("\n")[2]
    (folder / "bin").mkdir()
    (folder / "bin/python").symlink_to("/usr/bin/python3")
    (folder / "bin/companion").write_text(f"#!{home}/bin/python\n{script}")
    (folder / "bin/companion").chmod(0o755)
    (folder / "pyvenv.cfg").write_text("home = /usr/bin\ninclude-system-site-packages = true\n")
    (folder / "complete").touch()


def pip(*arguments):
    """For the guest's Python, from wherever this computer's pip gets its own packages."""
    platforms = ["manylinux2014", *(f"manylinux_2_{glibc}" for glibc in range(17, 42))]
    output(
        *(sys.executable, "-m", "pip", *arguments, "--quiet"),
        *("--python-version", "3.13", "--only-binary", ":all:"),
        *(f"--platform={name}_aarch64" for name in platforms),
    )


def _configure(root, status, debs, tools):
    shutil.copytree(OVERLAY, root, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("passwd", "group"):
        shutil.copy(root / f"usr/share/base-passwd/{name}.master", root / "etc" / name)
    for name in ("auth", "account", "password", "session", "session-noninteractive"):
        kind = name.partition("-")[0]
        (root / f"etc/pam.d/common-{name}").write_text(f"{kind} required pam_permit.so\n")
    authorities = sorted(root.glob("usr/share/ca-certificates/*/*.crt"))
    (root / "etc/ssl/certs/ca-certificates.crt").write_text(
        "".join(path.read_text() for path in authorities)
    )
    (root / "usr/bin/awk").symlink_to("mawk")
    (root / "var/run").rmdir()
    (root / "var/run").symlink_to("../run")

    (root / "var/lib/dpkg/info").mkdir(parents=True, exist_ok=True)
    shutil.copy(status, root / "var/lib/dpkg/status")
    for deb in debs:
        (root / f"var/lib/dpkg/info/{deb.name.partition('_')[0]}.list").touch()

    units = root / "etc/systemd/system"
    (units / "multi-user.target.wants").mkdir(exist_ok=True)
    for unit in ("NetworkManager", "avahi-daemon"):
        link = units / f"multi-user.target.wants/{unit}.service"
        link.symlink_to(f"/usr/lib/systemd/system/{unit}.service")
    (units / "multi-user.target.wants/agent.service").symlink_to("../agent.service")
    for unit in MASKED:
        (units / unit).symlink_to("/dev/null")

    _compile(root / "usr/lib/python3.13", root, tools)


def _compile(folder, root, tools):
    """Bytecode is the same on any processor."""
    _python(tools, "-m", "compileall", "-q", "-s", root, "-p", "/", folder)


def _python(tools, *arguments):
    return tools.run("python3.13", *arguments, env={"PYTHONHOME": str(tools.root / "usr")})


def _offer(debs, repository, work):
    repository.mkdir(parents=True)
    for deb in debs:
        shutil.copy(deb, repository / deb.name.replace("%3a", "."))
    # Only Raspberry Pi OS packages lgpio. This is the same library, as Adafruit builds it.
    package = work / "python3-lgpio"
    shutil.rmtree(package, ignore_errors=True)
    pip("download", "--dest", work / "lgpio", "--no-deps", "adafruit-lgpio")
    with zipfile.ZipFile(max((work / "lgpio").glob("*.whl"))) as wheel:
        wheel.extractall(package / "usr/lib/python3/dist-packages")
    (package / "DEBIAN").mkdir()
    (package / "DEBIAN/control").write_text(
        "Package: python3-lgpio\nVersion: 0.2\nArchitecture: arm64\n"
        "Maintainer: Tabletop Companion\nDescription: lgpio, from a wheel\n"
    )
    output("dpkg-deb", "--root-owner-group", "--build", package, repository)
    (repository / "Packages").write_text(output("dpkg-scanpackages", ".", cwd=repository))


def _copy_modules(kernel, root, tools):
    """Returns those that mount the card, in the order in which they load."""
    version = next(kernel.glob("usr/lib/modules/*")).name
    tools.run("depmod", "--basedir", kernel, version)

    def files(names):
        ask = ("--dirname", kernel, "--set-version", version, "--show-depends", "--all", *names)
        lines = [line.split() for line in tools.run("modprobe", *ask).splitlines()]
        return dict.fromkeys(Path(words[1]) for words in lines if words[0] == "insmod")

    def unpacked(path):
        return root / path.relative_to(kernel).with_suffix("")

    for path in files(MODULES):
        unpacked(path).parent.mkdir(parents=True, exist_ok=True)
        unpacked(path).write_bytes(lzma.decompress(path.read_bytes()))
    for path in kernel.glob("usr/lib/modules/*/modules.[bo]*"):
        shutil.copy(path, root / path.relative_to(kernel))
    tools.run("depmod", "--basedir", root, version)
    return [unpacked(path) for path in files(AT_BOOT)]


def _write_initrd(initrd, root, modules, tools):
    folder = initrd.with_suffix(".d")
    folder.mkdir()
    shutil.copy(root / "usr/bin/busybox", folder)
    for number, module in enumerate(modules):
        shutil.copy(module, folder / f"{number:02}.ko")
    (folder / "init").write_text(INIT)
    (folder / "init").chmod(0o755)
    names = "\n".join(path.name for path in folder.iterdir())
    tools.run("cpio", "--quiet", "-o", "-H", "newc", "-O", initrd, input=names, cwd=folder)
    shutil.rmtree(folder)
