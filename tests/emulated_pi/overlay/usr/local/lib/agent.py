"""Answers each line of JSON on the serial port: [number, Python] gives [number, error, result]."""

import json
import os
import traceback
import tty

port = os.open("/dev/ttyAMA0", os.O_RDWR | os.O_NOCTTY)
tty.setraw(port)
names = {}
with os.fdopen(port, "rb") as orders, os.fdopen(os.dup(port), "w", buffering=1) as answers:
    print(json.dumps([0, None, "ready"]), file=answers)
    for line in orders:
        number, code = json.loads(line)
        try:
            exec(code, names)
            answer = [number, None, names.pop("result", None)]
        except Exception:
            answer = [number, traceback.format_exc(), None]
        print(json.dumps(answer), file=answers)
