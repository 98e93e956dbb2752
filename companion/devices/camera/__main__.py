"""The camera's own process: python -m companion.devices.camera SOURCE DATA [FOCUS]."""

import json
import logging
import os
import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path

from companion.engine.errors import Refusal
from companion.vision import load_opencv


def main(name: str, data: Path, focus_cm: int | None = None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the companion says when to stop
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that the camera is closed
    with suppress(AttributeError, OSError):
        os.nice(5)
    os.environ.setdefault("OPENCV_LOG_LEVEL", "OFF")  # or each look for a lost camera is logged
    try:
        load_opencv()
    except Refusal as refusal:
        logging.error("%s", refusal)
        print(json.dumps(["down", "Camera needs OpenCV"]))
        return
    from companion.devices.camera.worker import Worker, source_named

    source = source_named(name, focus_cm)
    worker = Worker(data, source.known_faces())
    threading.Thread(target=worker.listen, daemon=True).start()
    worker.keep_watching(source)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), *map(int, sys.argv[3:]))
