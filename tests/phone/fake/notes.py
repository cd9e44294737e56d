"""The one app of the scripted phone: a list of notes and an editor, as widgets and as pixels."""

import json
import struct
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

Rect = tuple[int, int, int, int]
STORE = "databases/notes"
ROW = 56


def intersect(a: Rect, b: Rect) -> Rect:
    cut = max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])
    return cut if cut[0] < cut[2] and cut[1] < cut[3] else (0, 0, 0, 0)


def holds(rect: Rect, x: int, y: int) -> bool:
    return rect[0] <= x < rect[2] and rect[1] <= y < rect[3]


@dataclass
class Widget:
    kind: str
    bounds: Rect
    text: str = ""
    id: str = ""
    description: str = ""
    hint: str = ""
    focused: bool = False
    scrollable: bool = False
    on_tap: Callable[[], None] | None = None
    shade: int | None = None
    # How far the text is drawn below its place.
    sag: int = 0
    children: list["Widget"] = field(default_factory=list)

    def walk(self, clip: Rect) -> Iterator[tuple["Widget", Rect]]:
        if any(shown := intersect(self.bounds, clip)):
            yield self, shown
            for child in self.children:
                yield from child.walk(shown)


class Picture:
    """Grey pixels. Letters are shapes of three strokes."""

    def __init__(self, width: int, height: int, shade: int) -> None:
        self.area = 0, 0, width, height
        self.rows = [bytearray([shade]) * width for _ in range(height)]

    def fill(self, rect: Rect, shade: int) -> None:
        left, top, right, bottom = intersect(rect, self.area)
        for row in self.rows[top:bottom]:
            row[left:right] = bytes([shade]) * (right - left)

    def draw(self, root: Widget) -> None:
        for widget, shown in root.walk(self.area):
            if widget.shade is not None:
                self.fill(shown, widget.shade)
            y = (widget.bounds[1] + widget.bounds[3]) // 2 - 6 + widget.sag
            for i, letter in enumerate(widget.text or widget.hint or widget.description[:1]):
                x = widget.bounds[0] + 8 + 9 * i
                bar = y + ord(letter) % 3 * 5
                for stroke in ((x, y, x + 2, y + 12), (x, bar, x + 6, bar + 2),
                               (x + 5, y + 4, x + 7, y + 12)):
                    if letter != " ":
                        self.fill(intersect(stroke, shown), 20)

    def png(self) -> bytes:
        def chunk(body: bytes) -> bytes:
            return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

        head = struct.pack(">2I5B", self.area[2], self.area[3], 8, 0, 0, 0, 0)
        data = zlib.compress(b"".join(b"\0" + row for row in self.rows), 1)
        return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + head) + chunk(b"IDAT" + data) + chunk(b"IEND")


class Notes:
    """A running process of the app. `files` outlives it."""

    def __init__(self, files: dict[str, bytes], fault: str) -> None:
        self.files, self.fault = files, fault
        self.titles: list[str] = json.loads(files.get(STORE, b"[]"))
        # The note in the editor, which is one past the last for a new one.
        self.editing: int | None = None
        self.draft = ""
        self.focused = self.asks_to_delete = False
        self.scroll = 0
        self.toast = ""

    def edit(self, index: int) -> None:
        self.editing, self.draft = index, "".join(self.titles[index:index + 1])

    def change(self, index: int, titles: list[str]) -> None:
        if titles == [""]:
            self.toast = "Title required"
            return
        shown = list(self.titles)
        self.titles[index:index + 1] = titles
        self.files[STORE] = json.dumps(self.titles).encode()
        if self.fault == "stale_delete" and not titles:
            self.titles = shown
        self.editing, self.focused, self.asks_to_delete = None, False, False

    def back(self) -> bool:
        """False if that leaves the app."""
        if self.asks_to_delete:
            self.asks_to_delete = False
        elif self.editing is None:
            return False
        else:
            self.editing, self.focused = None, False
        return True

    def windows(self, window: Rect, area: Rect) -> list[Widget]:
        """Bottom first. The background passes under the bars, and `area` does not."""
        left, top, right, bottom = area
        root = Widget("FrameLayout", window, shade=250, children=[Widget("View", window)])
        heading = Widget("TextView", (left, top, right - 120, top + 48),
                         "Notes…" if self.editing is None else "Edit note", "heading",
                         sag=22 if self.fault == "cut_heading" else 0)
        root.children.append(heading)
        if self.editing is None:
            root.children += self.list_widgets((left, top + 48, right, bottom))
            return [root]
        index = self.editing
        root.children += [
            Widget("EditText", (left, top + 48, right, top + 96), self.draft, "title", hint="Title",
                   focused=self.focused, on_tap=partial(setattr, self, "focused", True)),
            Widget("LinearLayout", (left, bottom - 24, right, bottom), children=[
                Widget("Button", (left, bottom - 24, right, bottom), "SAVE", "save", shade=200,
                       on_tap=lambda: self.change(index, [self.draft]))]),
        ]
        # The bar's padding reaches above the dumper's cut, and its button does not.
        root.children[-1].bounds = (left, bottom - 40, right, bottom)
        if index < len(self.titles):
            root.children.append(
                Widget("Button", (right - 100, top, right, top + 48), "DELETE", "delete", shade=200,
                       on_tap=partial(setattr, self, "asks_to_delete", True)))
        if not self.asks_to_delete:
            return [root]
        return [root, dialog(area, "Delete this note?", "OK", "android:id/button1",
                             lambda: self.change(index, []))]

    def list_widgets(self, area: Rect) -> list[Widget]:
        left, top, right, bottom = area
        spare = max(0, len(self.titles) * ROW - (bottom - top))
        self.scroll = min(max(self.scroll, 0), spare)
        rows = []
        for i, title in enumerate(self.titles):
            y = top + i * ROW - self.scroll
            rows.append(Widget("LinearLayout", (left, y, right, y + ROW), on_tap=partial(self.edit, i),
                               children=[Widget("TextView", (left, y, right - 80, y + ROW), title, "row")]))
        return [Widget("ListView", area, id="list", scrollable=spare > 0, children=rows),
                Widget("ImageButton", (right - 64, bottom - 64, right - 8, bottom - 8), id="add",
                       description="Add note", shade=150, on_tap=partial(self.edit, len(self.titles)))]


def dialog(area: Rect, message: str, answer: str, answer_id: str, on_tap: Callable[[], None]) -> Widget:
    left, right, y = area[0] + 30, area[2] - 30, (area[1] + area[3]) // 2
    return Widget("FrameLayout", (left, y - 60, right, y + 60), shade=235, children=[
        Widget("TextView", (left, y - 60, right, y), message),
        Widget("Button", (right - 100, y, right, y + 48), answer, answer_id, on_tap=on_tap)])
