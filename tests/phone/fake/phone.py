"""A scripted Android device for a real adb server to connect to.

Usage: phone.py PORT FOLDER PROFILE

PROFILE is an API level, "foldable", "emulator" (a foldable with a console on PORT - 1) or "locked"
(never authorized). It writes APKs that it can install into FOLDER, prints "ready", and ends with its
standard input. Command lines go through a real shell, whose only programs are those of commands.py.
"""

import json
import os
import re
import shutil
import socket
import struct
import subprocess
import sys
import threading
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import printing
from adbd import Link, Service, Stream
from commands import Commands, Result, option
from state import APP, SERVER, Phone

PROGRAMS = [name.replace("_", "-") for name in vars(Commands) if not name.startswith("_")]
TOKEN = "console-token"


def write_apk(path: Path, package: str, parts: int = 1, split: str = "") -> None:
    """Only a manifest of one element, and in the zip's comment what the phone needs to know."""
    strings = ["package", package] + (["split", split] if split else [])
    encoded = [bytes([len(text)] * 2) + text.encode() + b"\0" for text in strings]
    offsets = b"".join(struct.pack("<I", len(b"".join(encoded[:i]))) for i in range(len(strings)))
    body = offsets + b"".join(encoded)
    pool = struct.pack("<2H6I", 1, 28, 28 + len(body), len(strings), 0, 0x100, 28 + len(offsets), 0) + body
    attributes = b"".join(struct.pack("<i4I", -1, i, i + 1, 0x03000008, i + 1) for i in range(0, len(strings), 2))
    element = struct.pack("<2HI16x6H", 0x102, 16, 36 + len(attributes), 20, 20, len(strings) // 2, 0, 0, 0)
    chunks = pool + element + attributes
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as apk:
        apk.writestr(zipfile.ZipInfo("AndroidManifest.xml"), struct.pack("<2HI", 3, 8, 8 + len(chunks)) + chunks)
        apk.comment = json.dumps({"package": package, "parts": parts}).encode()


class Services:
    def __init__(self, phone: Phone, folder: Path) -> None:
        self.phone, self.folder = phone, folder
        self.commands = Commands(phone)
        self.turn = threading.Lock()

    def open(self, name: str) -> Service | None:
        kind, _, command = name.partition(":")
        if kind.startswith("shell,v2"):
            return partial(self.instrument if command.startswith("am instrument") else self.shell, command)
        if kind == "exec":
            return partial(self.exec, command)
        if name == "tcp:6790" and self.phone.server_runs:
            return self.automator
        return self.sync if kind == "sync" else None

    def run(self, line: str, stdin: bytes) -> tuple[bytes, bytes, int]:
        """Each program is a function that sends its words here, and prints the files of the answer."""
        requests, answers = os.pipe(), os.pipe()
        cat = shutil.which("cat")
        shims = (f'call() {{ printf "%s\\0" $# "$@" >&{requests[1]}; read -r o e s <&{answers[0]};'
                 f' [ $o = 0 ] || {cat} out; [ $e = 0 ] || {cat} err >&2; return $s; }}; '
                 + "".join(f'{name}() {{ call {name} "$@"; }}; ' for name in PROGRAMS))
        with self.turn, open(self.folder / "stdout", "w+b") as out, open(self.folder / "stderr", "w+b") as err:
            self.commands._stdin = stdin
            shell = subprocess.Popen(
                [shutil.which("bash") or "bash", "-c", shims + line], cwd=self.folder, stdout=out, stderr=err,
                stdin=subprocess.DEVNULL, env={"PATH": "/nonexistent", "HOME": "/data"},
                pass_fds=(requests[1], answers[0]))
            os.close(requests[1])
            os.close(answers[0])
            with open(requests[0], "rb") as source, open(answers[1], "wb", buffering=0) as sink:
                def word() -> str:
                    return b"".join(iter(lambda: source.read(1).strip(b"\0"), b"")).decode()

                while count := word():
                    result = self.call([word() for _ in range(int(count))])
                    (self.folder / "out").write_bytes(
                        result.out if isinstance(result.out, bytes) else result.out.encode())
                    (self.folder / "err").write_text(result.err)
                    sink.write(b"%d %d %d\n" % (len(result.out), len(result.err), result.status))
            status = shell.wait()
            return (self.folder / "stdout").read_bytes(), (self.folder / "stderr").read_bytes(), status

    def call(self, words: list[str]) -> Result:
        if words[0] != "fake":
            self.phone.commands.append(" ".join(words))
        program: Callable[..., Result] = getattr(self.commands, words[0].replace("-", "_"))
        return program(*words[1:])

    def shell(self, line: str, stream: Stream) -> None:
        stdin = b""
        while (header := stream.read(5))[:1] == b"\0":
            stdin += stream.read(int.from_bytes(header[1:], "little"))
        out, err, status = self.run(line, stdin)
        packets = [(2, err), (1, out)]
        if not self.phone.knobs.drops_connection or line.startswith("fake"):
            packets.append((3, bytes([status])))
        stream.write(b"".join(struct.pack("<BI", kind, len(data)) + data for kind, data in packets if data))

    def exec(self, line: str, stream: Stream) -> None:
        out, err, _ = self.run(line, stream.read(int(option(line.split(), "-S") or 0)))
        stream.write(err + out)

    def sync(self, stream: Stream) -> None:
        path, data = "", b""
        while len(header := stream.read(8)) == 8 and header[:4] != b"QUIT":
            size = int.from_bytes(header[4:], "little")
            if header[:4] == b"SEND":
                path, data = stream.read(size).decode().rpartition(",")[0], b""
            elif header[:4] == b"DATA":
                data += stream.read(size)
            else:
                self.phone.files[path] = data
                self.phone.commands.append(f"push {path} {data!r}")
                stream.write(b"OKAY" + bytes(4))

    def instrument(self, line: str, stream: Stream) -> None:
        phone = self.phone
        phone.commands.append(line)
        if (phone.knobs.server_starts and {SERVER, SERVER + ".test"} <= set(phone.packages)
                and (phone.api >= 28 or "--no-hidden-api-checks" not in line)):
            phone.server_runs = True
            stream.closed.wait()

    def automator(self, stream: Stream) -> None:
        head = b""
        while not head.endswith(b"\r\n\r\n") and (byte := stream.read(1)):
            head += byte
        length = re.search(rb"(?i)content-length: (\d+)", head)
        body = json.loads(stream.read(int(length[1]))) if length else {}
        with self.turn:
            status, value = self.route(" ".join(head.decode().split()[:2]), body)
        reply = json.dumps({"sessionId": "s1", "value": value}).encode()
        stream.write(b"HTTP/1.1 %d X\r\nContent-Length: %d\r\n\r\n%s" % (status, len(reply), reply))

    def route(self, request: str, body: dict[str, object]) -> tuple[int, object]:
        phone = self.phone
        phone.commands.append(f"{request} {json.dumps(body, ensure_ascii=False)}")
        if request == "GET /session/s1/source":
            phone.now += 0.1
            if phone.knobs.failing_sources:
                phone.knobs.failing_sources -= 1
                return 500, {"error": "unknown error", "message": "Timed out waiting for the root node"}
            return 200, printing.hierarchy(phone, by_server=True)
        if request == "POST /session/s1/keys":
            if not phone.notes or not phone.notes.focused:
                return 404, {"error": "no such element", "message": "No element has the focus"}
            text = str(body["text"])
            phone.notes.draft = (("" if body.get("replace") else phone.notes.draft) + text
                                 + "\n" * text.endswith("\\n"))
            return 200, None
        if request in ("GET /status", "POST /session", "POST /session/s1/appium/settings"):
            return 200, {"ready": True, "sessionId": "s1"}
        return 404, {"error": "unknown command", "message": request}

    def console(self, connection: socket.socket) -> None:
        with connection, connection.makefile("rw", newline="") as talk:
            print("Android Console: Authentication required\r\nOK\r", file=talk, flush=True)
            authorized = False
            for line in talk:
                verb, _, value = line.strip().partition(" ")
                authorized |= (verb, value) == ("auth", TOKEN)
                if authorized and verb == "posture":
                    self.phone.posture = ["CLOSED", "HALF_OPENED", "OPENED"][int(value) - 1]
                known = authorized and verb in ("auth", "ping", "posture")
                print("OK\r" if known else "KO: unknown command\r", file=talk, flush=True)


def listen(port: int, serve: Callable[[socket.socket], None]) -> None:
    server = socket.create_server(("127.0.0.1", port))

    def accept() -> None:
        while True:
            threading.Thread(target=serve, args=(server.accept()[0],), daemon=True).start()

    threading.Thread(target=accept, daemon=True).start()


def main() -> None:
    port, folder, profile = int(sys.argv[1]), Path(sys.argv[2]), sys.argv[3]
    write_apk(folder / "app.apk", APP)
    write_apk(folder / "split/base.apk", APP, 2)
    write_apk(folder / "split/split_config.xxhdpi.apk", APP, 2, "config.xxhdpi")
    write_apk(folder / "automator/apks/server.apk", SERVER)
    write_apk(folder / "automator/apks/server-androidTest.apk", SERVER + ".test")
    (folder / ".emulator_console_auth_token").write_text(TOKEN + "\n")
    (folder / str(port)).mkdir()
    phone = Phone(int(profile) if profile.isdigit() else 36, not profile.isdigit(), profile == "emulator")
    services = Services(phone, folder / str(port))
    listen(port, lambda connection: Link(connection, profile != "locked", services.open).serve())
    if phone.emulator:
        listen(port - 1, services.console)
    print("ready", flush=True)
    sys.stdin.read()


if __name__ == "__main__":
    main()
