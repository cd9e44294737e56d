"""Ground truth for a screen of bench/display_screens, from the text that the framework drew.

A label that is not `sure` lies on a border, such as a glyph that loses two pixels. A check may
report it or not.
"""

import base64
import functools
import itertools
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from xml.etree import ElementTree

Box = tuple[int, int, int, int]
LEFT, TOP, RIGHT, BOTTOM = range(4)


def meet(a: Box, b: Box) -> Box:
    box = (max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3]))
    return box if box[0] < box[2] and box[1] < box[3] else (0, 0, 0, 0)


def area(box: Box) -> int:
    return (box[2] - box[0]) * (box[3] - box[1])


def letters(text: str) -> str:
    return re.sub(r"[\s\ufeff\u00ad\u200b-\u200f\u202a-\u202e…\-‐]", "", text).casefold()


@dataclass
class Label:
    type: str
    bounds: Box
    sure: bool
    why: str


@dataclass
class Run:
    text: str
    box: Box
    clip: Box
    ink: int
    hidden: int
    hidden_box: Box
    cluttered: int
    alpha: int

    @property
    def shown(self) -> Box:
        return meet(self.box, self.clip)

    @property
    def visible(self) -> bool:
        # Where the cover has a text of its own, some hidden pixels differ too.
        all_over = area(self.hidden_box) > 0.9 * area(self.shown)
        return self.hidden < (0.5 if all_over else 0.9) * self.ink


@dataclass(eq=False)
class Widget:
    attributes: dict[str, str]
    ancestors: list["Widget"]
    is_leaf: bool
    runs: list[Run] = field(default_factory=list)

    def __post_init__(self) -> None:
        left, top, right, bottom = map(int, re.findall(r"-?\d+", self.attributes["bounds"]))
        self.bounds = (left, top, right, bottom)
        self.kind = self.attributes["class"].rsplit(".", 1)[-1]
        self.text = self.attributes["text"]

    def scrollers(self) -> list["Widget"]:
        return [one for one in [*self.ancestors, self] if one.attributes["scrollable"] == "true"]

    def lists(self) -> list["Widget"]:
        return [one for one in self.ancestors if re.search("Recycler|ListView|GridView|Pager", one.kind)]


def widgets_in(element: ElementTree.Element, ancestors: list[Widget]) -> Iterator[Widget]:
    for child in element:
        widget = Widget(child.attrib, ancestors, len(child) == 0)
        yield widget
        yield from widgets_in(child, [*ancestors, widget])


class Truth:
    def __init__(self, capture: Path) -> None:
        self.facts = json.loads(capture.with_suffix(".json").read_text())
        self.dp = self.facts["density"] / 160
        self.widgets = list(widgets_in(ElementTree.parse(capture).getroot(), []))
        for raw in self.facts["runs"]:
            run = Run(**raw | {"text": base64.b64decode(raw["text"]).decode(errors="replace")})
            owners = [w for w in self.widgets if run.alpha > 0 and w.text and letters(run.text) in letters(w.text)
                      and area(meet(w.bounds, run.shown)) > 0.5 * area(run.shown)]
            if owners:
                min(owners, key=lambda w: (len(w.text), area(w.bounds))).runs.append(run)
        self.texts = [w for w in self.widgets if any(run.visible for run in w.runs)]

    def labels(self) -> list[Label]:
        found = [label for widget in self.texts for label in self.covers(widget)]
        for a, b in itertools.combinations(self.texts, 2):
            found += self.overlaps(a, b)
        # A text that is covered or overlapped has one defect, even if it is also cut.
        found += [replace(cut, sure=cut.sure and not any(area(meet(cut.bounds, other.bounds)) for other in found))
                  for widget in self.texts for cut in self.cuts(widget)]
        # Nothing in one picture tells whether a text that is wholly out of sight was meant to be.
        found += [Label(kind, w.bounds, False, "out of sight") for w in self.widgets
                  for kind in ("widget_occlusion", "text_truncation")
                  if w.text and w not in self.texts and not self.under_sheet(w)]
        return found + list(self.injected())

    def injected(self) -> Iterator[Label]:
        kind = {"null": "null_display", "image": "missing_image"}.get(self.facts.get("injected"))
        for widget in self.widgets:
            if kind == "null_display" and re.search("null(?![a-z])", widget.text.lower()):
                yield Label(kind, widget.bounds, widget in self.texts, "injected")
            if kind == "missing_image" and list(widget.bounds) == self.facts["bounds"] and "Image" in widget.kind:
                yield Label(kind, widget.bounds, not self.under_sheet(widget), "injected")

    @functools.cache
    def under_sheet(self, widget: Widget) -> bool:
        """A drawer or a bottom sheet: a large, later part of the tree that lies over the widget."""
        return any(not other.is_leaf and widget not in other.ancestors
                   and area(other.bounds) * 4 > area(self.widgets[0].bounds)
                   and (area(meet(other.bounds, widget.bounds)) > 0 or other.ancestors[-1].kind == "DrawerLayout")
                   and other.ancestors[-1] in widget.ancestors
                   and (other.ancestors[-1].kind == "DrawerLayout"
                        or any(w.runs and not any(r.visible for r in w.runs) for w in self.widgets))
                   for other in self.widgets[self.widgets.index(widget) + 1:])

    def scrolls_clear(self, widget: Widget, side: int, edge: int) -> bool | None:
        """None where the dump does not tell which way a list scrolls, or what its padding is."""
        answers: list[bool | None] = []
        for scroller in widget.scrollers():
            sideways = bool(re.search("Horizontal|Pager", scroller.kind))
            known = sideways or scroller.kind in ("ScrollView", "ListView")
            gap = abs(scroller.bounds[side] - edge)
            if scroller is widget:
                answers.append(True)
            elif gap <= 32 * self.dp and not (known and sideways == (side in (TOP, BOTTOM))):
                answers.append(True if gap <= 2 and (known or side in (TOP, BOTTOM)) else None)
        return True if True in answers else None if answers else False

    def cuts(self, widget: Widget) -> Iterator[Label]:
        if "EditText" in widget.kind or "AutoComplete" in widget.kind or "Switch" in widget.kind:
            yield Label("text_truncation", widget.bounds, False, "a field scrolls its own text")
            return
        runs = [run for run in widget.runs if area(run.shown) > 0]
        ellipsis = any("…" in run.text for run in runs) and "…" not in widget.text
        worst: list[tuple[bool, str]] = []
        for run, side in itertools.product(runs, range(4)):
            lost = abs(run.box[side] - run.shown[side])
            height = run.box[BOTTOM] - run.box[TOP]
            clear = self.scrolls_clear(widget, side, run.clip[side])
            if lost > 1 and not clear:
                worst.append((clear is False and lost >= height * (0.3 if side in (TOP, BOTTOM) else 0.6),
                              f"{lost} px cut at side {side}"))
        missing = len(letters(widget.text)) - sum(len(letters(run.text)) for run in runs)
        # A day of a calendar draws only its number, and is still whole.
        if missing > 0 and not ellipsis and letters(widget.text).startswith(letters(runs[0].text)):
            clears = [self.scrolls_clear(widget, side, runs[-1].clip[side]) for side in (TOP, BOTTOM)]
            if True not in clears:
                preview = len(widget.text) > 40 and bool(widget.lists() or widget.scrollers())
                worst.append((None not in clears and not preview, f"{missing} characters are not drawn"))
        control = next((w for w in [widget, *widget.ancestors[::-1]] if w.attributes["clickable"] == "true"), None)
        if ellipsis and control is not None and not widget.lists() or ellipsis and control is widget:
            worst.append((widget.kind == "Button", "an ellipsis on a control"))
        if worst:
            sure, why = max(worst)
            yield Label("text_truncation", widget.bounds, sure and any(map(str.isalnum, widget.text)) and not self.under_sheet(widget), why)

    @staticmethod
    def apart(a: Widget, b: Widget) -> bool | None:
        """Whether scrolling parts them. None for a list that says that it cannot scroll now."""
        return True if a.scrollers() != b.scrollers() else None if a.lists() != b.lists() else False

    def covers(self, widget: Widget) -> Iterator[Label]:
        for run in widget.runs:
            if not run.visible or self.under_sheet(widget):
                continue
            hidden = run.hidden / run.ink
            clutter = run.cluttered / area(run.shown)
            for other in self.widgets:
                if other is widget or other in widget.ancestors or widget in other.ancestors:
                    continue
                apart = self.apart(widget, other)
                shared = area(meet(other.bounds, run.shown))
                if apart or shared == 0:
                    continue
                transient = any("snackbar" in w.attributes["resource-id"] for w in self.widgets)
                plain = apart is False and not transient and "EditText" not in widget.kind
                if hidden > 0.02 and area(meet(other.bounds, run.hidden_box)) > 0.7 * area(run.hidden_box):
                    yield Label("widget_occlusion", widget.bounds, plain and hidden >= 0.2, f"{hidden:.0%} hidden")
                elif clutter > 0.002 and (other.is_leaf or other.attributes["clickable"] == "true"):
                    backdrop = meet(other.bounds, widget.bounds) == widget.bounds
                    yield Label("widget_occlusion", widget.bounds,
                                plain and clutter >= 0.1 and "Image" in other.kind and not backdrop,
                                f"{clutter:.0%} of its box holds another widget")

    def overlaps(self, a: Widget, b: Widget) -> Iterator[Label]:
        apart = self.apart(a, b)
        for first, second in itertools.product(a.runs, b.runs):
            shared = meet(first.shown, second.shown)
            if apart or area(shared) == 0 or not (first.visible and second.visible):
                continue
            if self.under_sheet(a) != self.under_sheet(b):
                continue
            height = min(run.box[BOTTOM] - run.box[TOP] for run in (first, second))
            both_there = all(area(meet(run.hidden_box, shared)) < 0.3 * area(shared) for run in (first, second))
            yield Label("text_overlap", shared,
                        apart is False and both_there and first.box != second.box and not self.under_sheet(a)
                        and shared[BOTTOM] - shared[TOP] >= 0.35 * height and shared[RIGHT] - shared[LEFT] >= height,
                        f"{first.text!r} and {second.text!r}")
