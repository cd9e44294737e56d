"""What the scripted phone prints about its windows and widgets.

The shapes follow the platform's printing code for each API level. No real capture of a split was at
hand, so that part is made up from the source.
"""

from xml.sax.saxutils import quoteattr

from notes import Picture, Rect, Widget, intersect
from state import INNER_PANEL, NAVIGATION_BAR, OUTER_PANEL, STATUS_BAR, Phone, Task

DOCKED_STACK = 3


def short(rect: Rect) -> str:
    return "[%d,%d][%d,%d]" % rect


def record(phone: Phone, task: Task) -> str:
    brace = "}" if phone.api == 33 else ""
    return f"ActivityRecord{{9f u0 {task.package}/.{task.activity}{brace} t{task.id}}}"


def mode(phone: Phone, task: Task) -> str:
    if phone.docked:
        return "split-screen-primary" if task is phone.docked else "split-screen-secondary"
    return "multi-window" if task in phone.staged else "fullscreen"


def bars(phone: Phone) -> tuple[Rect, Rect]:
    _, _, width, height = phone.display()
    return (0, 0, width, STATUS_BAR), (0, height - NAVIGATION_BAR, width, height)


def focus(phone: Phone) -> str:
    activity = record(phone, phone.tasks[0])
    if phone.api <= 29:
        activity = f"AppWindowToken{{1 token=Token{{2 {activity}}}}}"
    return f"  mFocusedApp={activity}\n"


def displays(phone: Phone) -> str:
    override = ""
    if "size" in phone.settings or "density" in phone.settings:
        size = phone.settings.get("size", "%dx%d" % phone.panel())
        override = f" base={size} {phone.settings.get('density', 160)}dpi"
    text = "  Display: mDisplayId=0\n    init=%dx%d 160dpi%s cur=%dx%d app=%dx%d\n" % (
        *phone.panel(), override, *phone.display()[2:], *phone.app_size())
    text += f"    isKeyguardShowing={str(phone.knobs.locked).lower()}\n"
    if phone.api >= 29:
        text += focus(phone)
    if phone.api >= 30:
        # The root of both panes says "fullscreen", and its empty children "multi-window".
        text += ("      * Task{a #3 type=undefined U=0 visible=true mode=fullscreen sz=2}\n"
                 f"        bounds={short(phone.display())}\n"
                 "        * Task{b #5 type=undefined U=0 rootTaskId=3 visible=false mode=multi-window sz=0}\n"
                 "          bounds=[0,800][360,1200]\n")
        for task in phone.tasks:
            # API 30 keeps the text that it printed first.
            facts = (f"visible={str(task in phone.visible_tasks()).lower()} mode={mode(phone, task)}"
                     if phone.api > 30 else "visible=true mode=fullscreen")
            text += (f"      * Task{{c #{task.id} type=standard A=10:some.affinity U=0 {facts} sz=1}}\n"
                     f"        bounds={short(phone.bounds_of(task))}\n        * {record(phone, task)}\n")
        names = (("statusBars", "navigationBars", "ime") if phone.api >= 34
                 else ("ITYPE_STATUS_BAR", "ITYPE_NAVIGATION_BAR", "ITYPE_IME"))
        keyboard = (0, 0, 0, 0) if phone.keyboard_fills_display() else phone.keyboard()
        for name, frame in zip(names, (*bars(phone), keyboard)):
            text += (f"        InsetsSource {'id=1 ' if phone.api >= 34 else ''}type={name} "
                     f"frame={short(frame)} visible={str(any(frame)).lower()}\n")
    return text + "  Display: mDisplayId=2\n    init=99x99 72dpi cur=99x99 app=99x99\n"


def stack_of(phone: Phone, task: Task) -> int:
    if task is phone.docked:
        return DOCKED_STACK
    return int(task.id != 1) if phone.api <= 27 else 100 + task.id


def stack_list(phone: Phone) -> str:
    text = ""
    for stack in dict.fromkeys(stack_of(phone, task) for task in phone.tasks):
        tasks = [task for task in phone.tasks if stack_of(phone, task) == stack]
        bounds = short(phone.bounds_of(tasks[0]))
        text += f"{'RootTask' if phone.api > 30 else 'Stack'} id={stack} bounds={bounds} displayId=0 userId=0\n"
        if phone.api >= 28:
            text += (f" configuration={{1.0 winConfig={{ mWindowingMode={mode(phone, tasks[0])}"
                     " mDisplayWindowingMode=fullscreen}}\n")
        for task in reversed(tasks):
            text += (f"  taskId={task.id}: {task.package}/{task.package}.{task.activity} bounds={bounds}"
                     f" userId=0 visible={str(tasks[0] in phone.visible_tasks()).lower()}\n")
    return text


def handle(phone: Phone) -> Rect:
    """Only the middle of the divider takes a drag."""
    left, top, right, bottom = phone.divider()
    x, y = (left + right) // 2, (top + bottom) // 2
    return x - 24, y - 24, x + 24, y + 24


def windows(phone: Phone) -> str:
    def window(title: str, frame: Rect, shown: bool = True, more: str = "") -> str:
        frames = "Frames: parent=[0,0][1,1] frame=" if phone.api >= 33 else "mFrame="
        return (f"  Window #1 Window{{7 u0 {title}}}:\n{more}    mViewVisibility=0x{0 if shown else 8}"
                f" mHaveFrame=true\n    mHasSurface={str(shown).lower()}\n    {frames}{short(frame)}\n")

    status, navigation = bars(phone)
    text = window("NavigationBar0" if phone.api >= 29 else "NavigationBar", navigation)
    text += window("StatusBar", status)
    # The keyboard's window reaches up to the status bar.
    text += window("InputMethod", (0, STATUS_BAR, *phone.display()[2:]), any(phone.keyboard()),
                   f"    mGivenContentInsets=[0,{phone.keyboard()[1] - STATUS_BAR}][0,0]\n")
    return text + (focus(phone) if phone.api <= 28 else "")


def viewports(phone: Phone) -> str:
    lit, dark = (OUTER_PANEL, INNER_PANEL) if phone.is_folded() else (INNER_PANEL, OUTER_PANEL)
    return (f"  mViewports=[DisplayViewport{{isActive=false, displayId=1, uniqueId='local:{dark}'}}, "
            f"DisplayViewport{{isActive=true, displayId=0, uniqueId='local:{lit}'}}]\n")


def node(phone: Phone, package: str, widget: Widget, clip: Rect, by_server: bool) -> str:
    shown = intersect(widget.bounds, clip)
    if not any(shown):
        return ""
    reach = phone.display() if by_server or phone.api >= 34 else (0, 0, *phone.app_size())
    kind = "android.view.View" if widget.kind == "View" else "android.widget." + widget.kind
    facts = {
        "text": widget.text or widget.hint, "class": kind, "package": package,
        "resource-id": widget.id if ":" in widget.id or not widget.id else f"{package}:id/{widget.id}",
        "content-desc": widget.description, "clickable": str(widget.on_tap is not None).lower(),
        "focused": str(widget.focused).lower(), "scrollable": str(widget.scrollable).lower(),
        "bounds": short(intersect(shown, reach)),
    }
    if by_server or phone.api >= 35:
        facts["hint"] = widget.hint
    tag = kind if by_server else "node"
    children = "".join(node(phone, package, child, shown, by_server) for child in widget.children)
    return f"<{tag} {' '.join(f'{k}={quoteattr(v)}' for k, v in facts.items())}>{children}</{tag}>"


def hierarchy(phone: Phone, all_windows: bool = False, by_server: bool = False) -> str:
    """Without all windows, only the top one of the task with the focus."""

    def tree(package: str, root: Widget, more: str = "") -> str:
        return f'<hierarchy rotation="0">{node(phone, package, root, phone.display(), by_server)}{more}</hierarchy>'

    text = "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>"
    if all_windows:
        listed = [f'<window focused="{str(task is phone.tasks[0]).lower()}">{tree(*window)}</window>'
                  for task in phone.visible_tasks() for window in reversed(phone.windows_of(task))]
        return f'{text}<displays><display id="0">{"".join(listed)}</display></displays>'
    toast = phone.notes.toast if by_server and phone.notes else ""
    return text + tree(*phone.windows_of(phone.tasks[0])[-1], toast and (
        f'<android.widget.Toast package="com.android.settings" text={quoteattr(toast)} displayed="true"/>'))


def screenshot(phone: Phone, lit: bool) -> bytes:
    picture = Picture(*phone.display()[2:], 0)
    if not lit or phone.knobs.secure:
        return b"" if phone.knobs.secure == "empty" else picture.png()
    for task in phone.visible_tasks():
        for _, root in phone.windows_of(task):
            picture.draw(root)
    for rect in (*bars(phone), phone.keyboard()):
        picture.fill(rect, 60)
    width, height = phone.panel()
    spare = height - len(picture.rows)
    if phone.api < 30 and picture.area[2] == width and spare > 0:
        # An old screencap takes the whole panel, with a size override in its middle.
        black = [bytearray(width)]
        picture.rows = black * (spare // 2) + picture.rows + black * (spare - spare // 2)
        picture.area = 0, 0, width, height
    return picture.png()
