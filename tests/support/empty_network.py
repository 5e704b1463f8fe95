"""Runs commands in the empty network namespace that this script was started in, and prints what they tried to reach.

Standard input is a JSON list of commands. Whoever honours the proxy settings comes to a stand-in, which answers
nothing. The kernel counts every other attempt, since there is no route.
"""

import fcntl
import json
import os
import socket
import socketserver
import struct
import subprocess
import sys
import threading
from pathlib import Path

SET_FLAGS, UP = 0x8914, 1
COUNTERS = ("Ip:OutNoRoutes", "Tcp:ActiveOpens", "Udp:OutDatagrams")


class Proxy(socketserver.StreamRequestHandler):
    def handle(self):
        asked.append(self.rfile.readline().decode(errors="replace").strip())


def attempts():
    lines = [line.split() for line in Path("/proc/net/snmp").read_text().splitlines()]
    pairs = zip(lines[::2], lines[1::2], strict=True)
    counts = {names[0] + name: value for names, values in pairs for name, value in zip(names, values, strict=True)}
    return sum(int(counts[name]) for name in COUNTERS)


assert len(Path("/proc/net/route").read_text().splitlines()) <= 1, "this network is not empty"
fcntl.ioctl(socket.socket(), SET_FLAGS, struct.pack("16sH22x", b"lo", UP))
asked, proxy = [], socketserver.TCPServer(("127.0.0.1", 0), Proxy)
threading.Thread(target=proxy.serve_forever, daemon=True).start()
names = [case(f"{scheme}_proxy") for scheme in ("http", "https", "all") for case in (str.lower, str.upper)]
env = os.environ | dict.fromkeys(names, f"http://127.0.0.1:{proxy.server_address[1]}")
results = [subprocess.run(command, env=env, capture_output=True, text=True) for command in json.load(sys.stdin)]
statuses, errors = [it.returncode for it in results], "".join(it.stderr for it in results)
print(json.dumps({"statuses": statuses, "errors": errors, "asked": asked, "attempts": attempts()}))
