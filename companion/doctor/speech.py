"""Whether the Pi's own voice can be heard."""

from collections.abc import Iterator
from contextlib import closing

from companion.devices.speaker import Speaker
from companion.doctor.findings import Bench, Finding, fault, ok

PATIENCE = 2.0


def check_speech(device: str, bench: Bench) -> Iterator[Finding]:
    troubles: list[str] = []
    with closing(Speaker(device, troubles.append)) as speaker:
        speaker.say("This is the companion.")
        bench.until(lambda: troubles, PATIENCE)
    if troubles:
        fix = "Run the installer with --speech, and set speech.device to a name from: aplay -L"
        yield fault("speech", troubles[0], fix, device)
    else:
        yield ok("speech", "A sentence went to the audio device", device)
