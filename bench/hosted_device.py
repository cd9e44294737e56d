"""A hosted device for the benchmarks, driven through the adb server's protocol."""

import collections
import os
import re
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from xml.etree import ElementTree

BUILD = Path(__file__).resolve().parent.parent / "build"
DEADLINE_SECONDS = 300


class Device:
    """Starts a device whose app reaches only loopback, and installs an APK on it."""

    def __init__(self, apk: Path) -> None:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder) / "socket"
            self.host = subprocess.Popen(
                [BUILD / "bin/screenproof", "host", "--socket-file", file],
                env=os.environ | {"SCREENPROOF_LOOPBACK_ONLY": "1"},
                stdout=subprocess.DEVNULL,
            )
            deadline = time.monotonic() + DEADLINE_SECONDS
            while not file.exists():
                if self.host.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError("hosted Android did not start")
                time.sleep(0.05)
            self.path = file.read_text().strip().split(":", 1)[1]
        before = set(self.shell("pm list packages").split())
        data = apk.read_bytes()
        answer = self.run(f"cmd package install -S {len(data)}", data)
        added = set(self.shell("pm list packages").split()) - before
        if not added:
            self.host.terminate()
            raise RuntimeError(f"{apk} did not install: {answer!r}")
        self.package = added.pop().removeprefix("package:")

    def __enter__(self) -> "Device":
        return self

    def __exit__(self, *exception: object) -> None:
        self.host.terminate()
        self.host.wait(DEADLINE_SECONDS)

    def run(self, command: str, data: bytes = b"") -> bytes:
        with socket.socket(socket.AF_UNIX) as server:
            server.settimeout(DEADLINE_SECONDS)
            server.connect(self.path)
            replies = server.makefile("rb")
            for request in (b"host:transport-any", b"exec:" + command.encode()):
                server.sendall(b"%04x%s" % (len(request), request))
                if replies.read(4) != b"OKAY":
                    raise RuntimeError(f"the device refused {command}")
            if data:
                server.sendall(data)
            return replies.read()

    def shell(self, command: str) -> str:
        return self.run(command).decode(errors="replace")

    def launch(self) -> None:
        self.shell(f"monkey -p {self.package} 1")

    def nodes(self) -> list[dict[str, str]]:
        """The widgets of the app's top window; none if the app is not in front."""
        dump = self.shell("cmd screenproof dump").strip()
        if not dump.startswith("<"):
            return []
        windows = [w for w in ElementTree.fromstring(dump).iter("hierarchy") if len(w) > 0]
        every: list[dict[str, str]] = [collections.defaultdict(str, node.attrib) for window in windows for node in window.iter("node")]
        return [node for node in every if "systemui" not in node["package"]]

    def take_deaths(self) -> list[str]:
        """The log of each crash, ANR and host limit since the last call."""
        log = self.shell("logcat -d -b crash; logcat -d -b main; logcat -c -b all")
        lines = [re.sub(r"^\S+ \S+ +\d+ +\d+ \w ", "", line) for line in log.splitlines()
                 if re.search(r" E (AndroidRuntime|HostedAndroid|ActivityManager) *:", line)]
        parts = re.split(r"(?m)^(?=.*(?:FATAL EXCEPTION|HOST LIMIT|ANR in))", "\n".join(lines))
        return [part for part in parts if re.match(".*(FATAL EXCEPTION|HOST LIMIT|ANR in)", part)]


def centre(node: dict[str, str]) -> str:
    left, top, right, bottom = map(int, re.findall(r"-?\d+", node["bounds"]))
    return f"{(left + right) // 2} {(top + bottom) // 2}"
