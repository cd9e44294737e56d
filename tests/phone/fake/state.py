"""What the scripted phone is and shows. Its time passes only by `sleep` and by dumps."""

from dataclasses import dataclass, field

from notes import Notes, Rect, Widget, dialog, intersect

APP = "app.notes"
SETTINGS = "com.android.settings"
SERVER = "io.appium.uiautomator2.server"
STATUS_BAR, NAVIGATION_BAR, DIVIDER, KEYBOARD = 24, 48, 10, 280
# The numbers are neither the usual ones nor the console's.
FOLD_STATES = {"CLOSED": 4, "HALF_OPENED": 7, "OPENED": 2}
INNER_PANEL, OUTER_PANEL = "4619827259835644672", "4619827551948147201"


@dataclass
class Knobs:
    """What a test may set, with `fake set NAME JSON`."""

    debuggable: bool = False
    resizable: bool = True
    takes_split_commands: bool = True
    # The first builds of API 33 know WMShell's commands without "splitscreen".
    early_build: bool = False
    keeps_settings: bool = False
    grants_focus: bool = True
    # In seconds. With None there is no keyboard.
    keyboard_delay: float | None = 0.0
    asks_permission: bool = False
    other_app_hangs: bool = False
    booted: bool = True
    never_idle: bool = False
    failing_dumps: int = 0
    other_automation: bool = False
    server_starts: bool = True
    # "", "empty" or "black".
    secure: str = ""
    broken_launcher: bool = False
    drops_connection: bool = False
    fault: str = ""
    # So many times, the UiAutomator2 server finds no window.
    failing_sources: int = 0
    # Whether the app targets an old Android, which a new one refuses and then warns of.
    old_target: bool = False
    locked: bool = False
    samsung: bool = False
    # The seconds that an activity takes to stop after Home.
    stop_delay: float = 0


@dataclass(eq=False)
class Task:
    id: int
    package: str
    activity: str = "Main"


@dataclass
class Phone:
    api: int
    foldable: bool
    emulator: bool
    knobs: Knobs = field(default_factory=Knobs)
    now: float = 0
    commands: list[str] = field(default_factory=list)
    log: list[tuple[float, str]] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    packages: dict[str, str] = field(default_factory=lambda: {SETTINGS: "/system/Settings.apk"})
    settings: dict[str, str] = field(default_factory=lambda: {
        "system accelerometer_rotation": "0", "system user_rotation": "0",
        "global animator_duration_scale": "0.5", "night": "auto"})
    data: dict[str, bytes] = field(default_factory=dict)
    granted: bool = False
    warned: bool = False
    left_at: float = 0
    notes: Notes | None = None
    # Top first.
    tasks: list[Task] = field(default_factory=lambda: [Task(1, "com.android.launcher3")])
    # Up to API 30 one task is docked beside whichever is on top. Later two are staged.
    docked: Task | None = None
    staged: list[Task] = field(default_factory=list)
    stop: int = 1
    # For so many reads, the panes are still sliding in.
    sliding: int = 0
    posture: str = "OPENED"
    keyboard_at: float | None = None
    server_runs: bool = False

    def fold_state(self) -> str:
        return self.settings.get("device state", self.posture)

    def is_folded(self) -> bool:
        # An emulator's panel follows only its console.
        return self.foldable and (self.posture if self.emulator else self.fold_state()) == "CLOSED"

    def panel(self) -> tuple[int, int]:
        return (700, 720) if self.foldable and not self.is_folded() else (360, 800)

    def display(self) -> Rect:
        width, height = map(int, self.settings.get("size", "%dx%d" % self.panel()).split("x"))
        turned = self.settings.get("system user_rotation") in ("1", "3")
        return (0, 0, height, width) if turned else (0, 0, width, height)

    def app_size(self) -> tuple[int, int]:
        """Less the navigation bar and, from API 29, a cutout as high as the status bar."""
        _, _, width, height = self.display()
        return width, height - NAVIGATION_BAR - (STATUS_BAR if self.api >= 29 else 0)

    def task_of(self, package: str) -> Task | None:
        return next((task for task in self.tasks if task.package == package), None)

    def is_stopping(self, task: Task) -> bool:
        return task.package == APP and self.now < self.left_at + self.knobs.stop_delay

    def raise_task(self, task: Task) -> None:
        self.tasks = [task] + [other for other in self.tasks if other is not task]
        if task not in self.staged:
            self.staged = []

    def panes(self) -> list[Task]:
        if self.docked:
            return [self.docked, next(task for task in self.tasks if task is not self.docked)]
        return self.staged

    def stops(self) -> list[int]:
        """Where the divider may begin. Only a tall display has the outer stops."""
        _, _, width, height = self.display()
        middle = (max(width, height) - DIVIDER) // 2
        return [middle - 150, middle, middle + 150] if height > 1.5 * width else [middle] * 3

    def divider(self) -> Rect:
        _, _, width, height = self.display()
        at = self.stops()[self.stop] + 120 * self.sliding
        return (at, 0, at + DIVIDER, height) if width > height else (0, at, width, at + DIVIDER)

    def bounds_of(self, task: Task) -> Rect:
        whole, gap = self.display(), self.divider()
        if task not in self.panes():
            return whole
        if whole[2] > whole[3]:
            return (0, 0, gap[0], whole[3]) if task is self.panes()[0] else (gap[2], 0, *whole[2:])
        return (0, 0, whole[2], gap[1]) if task is self.panes()[0] else (0, gap[3], *whole[2:])

    def visible_tasks(self) -> list[Task]:
        return [task for task in self.tasks if task in self.panes()] or self.tasks[:1]

    def keyboard(self) -> Rect:
        _, _, width, height = self.display()
        shows = self.keyboard_at is not None and self.now >= self.keyboard_at
        return (0, 0 if width > height else height - KEYBOARD, width, height) if shows else (0, 0, 0, 0)

    def keyboard_fills_display(self) -> bool:
        return self.keyboard() == self.display()

    def windows_of(self, task: Task) -> list[tuple[str, Widget]]:
        """Each with its package, bottom first."""
        window = self.bounds_of(task)
        _, _, width, height = self.display()
        area = intersect(window, (0, STATUS_BAR, width, height - NAVIGATION_BAR))
        if task.package == APP and self.notes:
            windows = [(APP, root) for root in self.notes.windows(window, area)]
        else:
            windows = [(task.package, Widget("FrameLayout", window, shade=120, children=[
                Widget("TextView", (area[0], area[1], area[2], area[1] + 48), "Private words")]))]
        if task.package == APP and self.knobs.asks_permission and not self.granted:
            owner = "com.android." + ("permissioncontroller" if self.api > 28 else "packageinstaller")
            windows.append((owner, dialog(area, "Allow access?", "ALLOW",
                                          owner + ":id/permission_allow_button",
                                          lambda: setattr(self, "granted", True))))
        if task.package == APP and self.knobs.old_target and not self.warned:
            windows.append(("android", dialog(area, "This app was built for an older version", "OK",
                                              "android:id/button1", lambda: setattr(self, "warned", True))))
        if self.knobs.other_app_hangs:
            windows.append(("android", dialog(area, "System UI isn't responding", "Wait",
                                              "android:id/aerr_wait",
                                              lambda: setattr(self.knobs, "other_app_hangs", False))))
        return windows

    def end_process(self, package: str) -> None:
        task = self.task_of(package)
        self.tasks = [other for other in self.tasks if other is not task]
        if task in self.staged:
            self.staged = []
        if task is self.docked:
            self.docked = None
        if package == APP:
            self.notes = self.keyboard_at = None
        if package == SERVER and self.server_runs:
            self.server_runs = False
            self.disconnect_automation()

    def disconnect_automation(self) -> None:
        """It locks the rotation again, which writes the setting."""
        self.settings.setdefault("system user_rotation", "0")

    def clock(self, at: float) -> str:
        """Years and hours away from the host's."""
        return "03-07 %02d:%02d:%06.3f" % (at // 3600, at // 60 % 60, at % 60)
