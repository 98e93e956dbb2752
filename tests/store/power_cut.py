"""Runs a program under recorder.c, then rebuilds its files as a power cut could have left them.

A file holds what was synced, and a folder the entries that were synced. Writes since then are
dropped, or else some of them reach the disk, whole or torn at a sector.
"""

import os
import shutil
import struct
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

SECTOR = 512
_HEAD = struct.Struct("4q")


def build_recorder(folder):
    library, source = folder / "recorder.so", Path(__file__).with_name("recorder.c")
    subprocess.run(["gcc", "-shared", "-fPIC", "-Wall", "-o", library, source], check=True)
    return library


def record(recorder, root, code, stdin=b""):
    """Run Python code in the empty folder `root`, and give its file operations in order."""
    root.mkdir()
    log = root.with_name(f"log-of-{root.name}")
    hooks = {"LD_PRELOAD": recorder, "RECORDER_ROOT": root.resolve(), "RECORDER_LOG": log}
    command = [sys.executable, "-c", code]
    subprocess.run(
        command, input=stdin, cwd=root, env=os.environ | hooks, check=True, stdout=subprocess.PIPE
    )
    with log.open("rb") as entries:
        while head := entries.read(_HEAD.size):
            kind, inode, offset, size = _HEAD.unpack(head)
            yield chr(kind), inode, offset, entries.read(size)


class Disk:
    def __init__(self):
        self.acknowledged = 0
        self._synced, self._unsynced = defaultdict(bytearray), defaultdict(list)
        self._folders, self._entries = defaultdict(list), []

    def apply(self, kind, inode, offset, data):
        match kind:
            case "W" | "T":  # a write, or a truncation
                self._unsynced[inode].append((offset, data))
            case "S":  # a file is synced
                _land(self._synced[inode], self._unsynced.pop(inode, []))
            case "E":  # an entry of the folder that is synced next
                self._entries.append((data.decode(), inode, bool(offset)))
            case "D":
                self._folders[inode], self._entries = self._entries, []
            case "P":  # printed
                self.acknowledged += sum(line.startswith(b"ok") for line in data.splitlines())

    def rebuild(self, root_inode, target, chance=None):
        """With `chance`, a random part of the unsynced writes has reached the disk."""
        target.mkdir()
        for name, inode, is_folder in self._folders[root_inode]:
            if is_folder:
                self.rebuild(inode, target / name, chance)
                continue
            content = self._synced[inode].copy()
            if chance:
                lucky = [write for write in self._unsynced[inode] if chance.random() < 0.7]
                _land(content, [_perhaps_torn(*write, chance) for write in lucky])
            (target / name).write_bytes(content)


def _perhaps_torn(offset, data, chance):
    return offset, data[: SECTOR - offset % SECTOR] if chance.random() < 0.2 else data


def _land(content, writes):
    for offset, data in writes:
        content.extend(bytes(max(0, offset - len(content))))
        content[offset : offset + len(data) if data else None] = data


def cuts(operations, root, after, chance=None):
    """The data folder after a cut at each operation of these kinds, and the count of oks."""
    disk, rebuilt = Disk(), root.with_name("rebuilt")
    for operation in operations:
        disk.apply(*operation)
        if operation[0] in after:
            disk.rebuild(root.stat().st_ino, rebuilt, chance)
            yield rebuilt / "new" / "data", disk.acknowledged
            shutil.rmtree(rebuilt)
