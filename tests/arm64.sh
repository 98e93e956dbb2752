#!/usr/bin/env bash
# Run the core tests on ARM64, the Pi's processor, under qemu-user.
#
#   tests/arm64.sh [PYTEST ARGUMENTS]
#
# Needs Debian with pip and the packages named below, but not root. Debian's arm64 Python and the
# aarch64 wheels are unpacked, once, into $COMPANION_ARM64, by default .tools/arm64.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(realpath -m "${COMPANION_ARM64:-.tools/arm64}")
if ! qemu=$(command -v qemu-aarch64-static || command -v qemu-aarch64) ||
    ! gcc=$(command -v aarch64-linux-gnu-gcc); then
    echo "First: sudo apt-get install qemu-user-static gcc-aarch64-linux-gnu" >&2
    exit 1
fi

unpack_python() {
    mkdir -p "$work"/{lists/partial,debs/partial,root}
    : >"$work/status"
    local apt=(
        apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Debug::NoLocking=1
        -o "Dir::State::lists=$work/lists" -o "Dir::State::status=$work/status"
        -o "Dir::Cache=$work" -o "Dir::Cache::archives=$work/debs"
        -o "Dir::Etc::sourceparts=$work/sources"
    )
    mkdir -p "$work/sources"
    cp /etc/apt/sources.list.d/debian.* "$work/sources" 2>/dev/null || true
    "${apt[@]}" update
    "${apt[@]}" install --download-only --no-install-recommends python3-minimal \
        libpython3-stdlib libstdc++6
    for deb in "$work"/debs/*.deb; do dpkg-deb --extract "$deb" "$work/root"; done
    [[ -e $work/root/lib ]] || ln -s usr/lib "$work/root/lib"
}

# As sys.executable, this also keeps the Pythons that tests start inside the emulator.
write_launcher() {
    printf '#!/usr/bin/env bash\nexport PYTHONHOME=%q PYTHONPATH=%q\nexec %q -L %q -0 %q %q "$@"\n' \
        "$work/root/usr" "$PWD:$work/site" "$qemu" "$work/root" "$work/python" \
        "$work/root/usr/bin/python3" >"$work/python"
    chmod +x "$work/python"
}

install_wheels() {
    local version platforms=(--platform manylinux2014_aarch64)
    version=$("$work/python" -c 'import sys; print("%d.%d" % sys.version_info[:2])')
    for glibc in {17..36}; do platforms+=(--platform "manylinux_2_${glibc}_aarch64"); done
    rm -rf "$work/site"
    python3 -m pip install --quiet --target "$work/site" --python-version "$version" \
        "${platforms[@]}" --only-binary :all: ".[camera]" fake-rpi hypothesis pytest
    rm -r "$work/site/companion" # the checkout is what is tested
    # The reference PN532 driver, without Blinka, whose GPIO packages have no aarch64 wheels.
    python3 -m pip install --quiet --target "$work/site" --no-deps --upgrade \
        adafruit-blinka adafruit-circuitpython-{pn532,busdevice,typing} adafruit-platformdetect \
        typing-extensions
}

[[ -e $work/root/usr/bin/python3 ]] || unpack_python
write_launcher
if ! cmp -s pyproject.toml "$work/installed"; then
    install_wheels
    cp pyproject.toml "$work/installed"
fi

# The power-cut tests compile a library to load into Python, so it must be ARM64 too.
mkdir -p "$work/bin"
ln -sf "$gcc" "$work/bin/gcc"
export PATH=$work/bin:$PATH

"$work/python" -c 'import platform as p; print("Python", p.python_version(), "on", p.machine())'
shopt -s nullglob
# The camera's networks are too slow under emulation, so its tests run only if named.
(($#)) || set -- tests/{engine,games,store,table,devices}*/ '--ignore-glob=*/test_camera*'
exec "$work/python" -m pytest -q -p no:cacheprovider "$@"
