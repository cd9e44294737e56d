"""The device's side of the adb protocol, on loopback.

It splits what it sends at odd places, and leaves the services to its owner.
"""

import itertools
import queue
import socket
import struct
import threading
from collections.abc import Callable

WAIT_SECONDS = 120


class Stream:
    """One opened service. Reading gives fewer bytes than asked for only at its end."""

    def __init__(self, link: "Link", own: int, peer: int) -> None:
        self.link, self.own, self.peer = link, own, peer
        self.incoming: queue.Queue[bytes] = queue.Queue()
        self.acknowledged = threading.Semaphore(0)
        self.closed = threading.Event()
        self.pending = b""
        self.sizes = itertools.chain([3, 7], itertools.repeat(4093))

    def read(self, size: int) -> bytes:
        while len(self.pending) < size:
            data = self.incoming.get(timeout=WAIT_SECONDS)
            if not data:
                self.incoming.put(b"")
                break
            self.pending += data
        data, self.pending = self.pending[:size], self.pending[size:]
        return data

    def write(self, data: bytes) -> None:
        while data and not self.closed.is_set():
            size = next(self.sizes)
            self.link.send(b"WRTE", self.own, self.peer, data[:size])
            self.acknowledged.acquire(timeout=WAIT_SECONDS)
            data = data[size:]

    def end(self) -> None:
        self.closed.set()
        self.incoming.put(b"")
        self.acknowledged.release()


Service = Callable[[Stream], None]


class Link:
    """The connection from an adb server."""

    def __init__(self, connection: socket.socket, authorized: bool,
                 open_service: Callable[[str], Service | None]) -> None:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.connection, self.authorized, self.open_service = connection, authorized, open_service
        self.sending = threading.Lock()
        self.streams: dict[int, Stream] = {}

    def send(self, command: bytes, first: int, second: int, payload: bytes = b"") -> None:
        word = int.from_bytes(command, "little")
        header = struct.pack("<6I", word, first, second, len(payload), 0, word ^ 0xFFFFFFFF)
        with self.sending:
            self.connection.sendall(header + payload)

    def serve(self) -> None:
        source = self.connection.makefile("rb")
        ids = itertools.count(1)
        tokens = 0
        while len(header := source.read(24)) == 24:
            command = header[:4]
            first, second, size = struct.unpack("<3I", header[4:16])
            payload = source.read(size)
            if command in (b"CNXN", b"AUTH") and not self.authorized:
                # Silence after the second token leaves the device unauthorized.
                if (tokens := tokens + 1) <= 2:
                    self.send(b"AUTH", 1, 0, bytes(20))
            elif command == b"CNXN":
                self.send(b"CNXN", 0x01000001, 1 << 16,
                          b"device::ro.product.model=Fake;features=shell_v2,cmd")
            elif command == b"OPEN":
                self.open(payload.rstrip(b"\0").decode(), next(ids), first)
            elif stream := self.streams.get(second):
                if command == b"WRTE":
                    stream.incoming.put(payload)
                    self.send(b"OKAY", second, first)
                elif command == b"OKAY":
                    stream.acknowledged.release()
                else:
                    stream.end()

    def open(self, name: str, own: int, peer: int) -> None:
        service = self.open_service(name)
        if service is None:
            self.send(b"CLSE", 0, peer)
            return
        stream = self.streams[own] = Stream(self, own, peer)
        self.send(b"OKAY", own, peer)

        def run(serve: Service) -> None:
            try:
                serve(stream)
            finally:
                del self.streams[own]
                self.send(b"CLSE", own, peer)

        threading.Thread(target=run, args=(service,), daemon=True).start()
