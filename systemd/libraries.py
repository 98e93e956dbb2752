"""Lends the installer the two libraries that read an owner's settings.toml."""

import atexit
import importlib
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import mkdtemp

from companion.engine.errors import Refusal

NAMES = ("charset_normalizer", "msgspec")
_PACKAGES = f"lib/python{sys.version_info.major}.{sys.version_info.minor}/site-packages"


def borrow(release: Path) -> None:
    """From the installed release, or else from a temporary environment: 1.0.0 had neither."""
    if not _at_hand():
        sys.path.append(str(release / _PACKAGES))
    if _at_hand():
        return
    scratch = Path(mkdtemp())
    atexit.register(shutil.rmtree, scratch)
    pip = [str(scratch / "bin/python"), "-m", "pip", "install", "--quiet", "--no-cache-dir", *NAMES]
    if subprocess.call([sys.executable, "-m", "venv", str(scratch)]) or subprocess.call(pip):
        raise Refusal("Cannot download the libraries that read the settings. Check the network.")
    sys.path.append(str(scratch / _PACKAGES))


def _at_hand() -> bool:
    importlib.invalidate_caches()
    return all(map(find_spec, NAMES))
