"""The scripted phone's programs. Like the real ones, many fail with status 0."""

import io
import json
import tarfile
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

import printing
from notes import Notes, holds
from state import APP, FOLD_STATES, INNER_PANEL, OUTER_PANEL, SERVER, SETTINGS, Phone, Task

SAMSUNG_STATES = {"CLOSED": "CLOSE", "HALF_OPENED": "HALF_FOLDED", "OPENED": "OPEN"}
PARTNERS = {"android.settings.SETTINGS": SETTINGS,
            "android.intent.action.VIEW_DOWNLOADS": "com.android.documentsui"}


@dataclass
class Result:
    out: str | bytes = ""
    err: str = ""
    status: int = 0


def failure(message: str) -> Result:
    return Result(err=message + "\n", status=1)


def option(words: list[str], name: str) -> str:
    return words[words.index(name) + 1] if name in words else ""


@dataclass
class Commands:
    """Each method without an underscore is a program."""

    _phone: Phone
    _stdin: bytes = b""
    _parts: list[bytes] = field(default_factory=list)
    _down: tuple[int, int] = (0, 0)

    def getprop(self, name: str) -> Result:
        phone = self._phone
        return Result({"sys.boot_completed": "1" * phone.knobs.booted, "ro.build.version.sdk": str(phone.api),
                       "ro.product.model": "Fake", "ro.boot.qemu": "1" * phone.emulator}.get(name, "") + "\n")

    def sleep(self, seconds: str) -> Result:
        self._phone.now += float(seconds)
        return Result()

    def date(self, _: str) -> Result:
        return Result(self._phone.clock(self._phone.now)[:-4] + "\n")

    def cat(self, path: str) -> Result:
        files = self._phone.files
        return Result(files[path]) if path in files else failure(f"cat: {path}: No such file or directory")

    def rm(self, _: str, path: str) -> Result:
        self._phone.files.pop(path, None)
        return Result()

    def logcat(self, *words: str) -> Result:
        phone = self._phone
        return Result("--------- beginning of events\n" + "".join(
            f"{phone.clock(at)} {line}\n" for at, line in phone.log
            if phone.clock(at) >= option(list(words), "-T")))

    def settings(self, verb: str, space: str, key: str, value: str = "") -> Result:
        settings, name = self._phone.settings, f"{space} {key}"
        if verb == "get":
            return Result(settings.get(name, "null") + "\n")
        return self._store(name, value)

    def _store(self, name: str, value: str) -> Result:
        if value in ("", "reset"):
            self._phone.settings.pop(name, None)
        elif not self._phone.knobs.keeps_settings:
            self._phone.settings[name] = value
        return Result()

    def wm(self, what: str, value: str = "") -> Result:
        phone = self._phone
        if what == "dismiss-keyguard":
            return Result()
        if value:
            return self._store(what, value)
        override = f"Override {what}: {phone.settings[what]}\n" if what in phone.settings else ""
        return Result(f"Physical {what}: {'%dx%d' % phone.panel() if what == 'size' else 160}\n{override}")

    def cmd(self, service: str, *words: str) -> Result:
        phone = self._phone
        if service == "package":
            return self.pm(*words)
        if service == "uimode":
            if words[1:]:
                self._store("night", words[1])
            return Result(f"Night mode: {phone.settings['night']}\n")
        if service == "locale" and phone.api >= 33:
            if words[0] == "set-app-locales":
                return self._store("locale", option(list(words), "--locales"))
            return Result(f"Locales for {words[1]} for user 0 are [{phone.settings.get('locale', '')}]\n")
        if service == "device_state" and phone.api >= 31:
            return self._device_state(*words)
        return Result(err=f"cmd: Can't find service: {service}\n", status=20)

    def _device_state(self, verb: str, value: str = "") -> Result:
        phone = self._phone
        states = FOLD_STATES if phone.foldable else {"DEFAULT": 0}

        def named(name: str) -> str:
            return f"DeviceState{{identifier={states[name]}, name='{SAMSUNG_STATES[name] if phone.knobs.samsung else name}'}}\n"

        if verb == "print-states":
            return Result("Supported states: [\n" + "".join(map(named, states)) + "]\n")
        if value:
            return self._store("device state", {str(n): s for s, n in states.items()}.get(value, ""))
        held = phone.settings.get("device state")
        return Result("Committed state: " + named(phone.fold_state() if phone.foldable else "DEFAULT") + (
            f"Base state: {named(phone.posture)}Override state: {named(held)}" if held else ""))

    def pm(self, verb: str, *words: str) -> Result:
        phone, package = self._phone, words[-1]
        if verb == "path":
            return Result(f"package:{phone.packages[package]}\n") if package in phone.packages else Result(status=1)
        if verb == "query-activities":
            return Result(f"2 activities found:\n  {package}/leakcanary.Launcher\n  {package}/.Main$Home\n")
        if verb == "clear":
            phone.end_process(package)
            phone.data, phone.granted, phone.warned = {}, False, False
        elif verb == "install" and phone.knobs.old_target and "--bypass-low-target-sdk-block" not in words:
            return Result("Failure [INSTALL_FAILED_DEPRECATED_SDK_VERSION]\n")
        elif verb == "install-create":
            self._parts = []
            return Result("Success: created install session [42]\n")
        elif verb == "install-write":
            self._parts.append(self._stdin)
        else:
            parts = [json.loads(zipfile.ZipFile(io.BytesIO(apk)).comment)
                     for apk in (self._parts if verb == "install-commit" else [self._stdin])]
            if len(parts) != parts[0]["parts"]:
                return Result("Failure [INSTALL_FAILED_MISSING_SPLIT: Missing split]\n")
            phone.packages[parts[0]["package"]] = f"/data/app/{len(phone.commands)}/base.apk"
        return Result("Success\n")

    def run_as(self, package: str, program: str, flags: str, *names: str) -> Result:
        data = self._phone.data
        if not self._phone.knobs.debuggable:
            return failure(f"run-as: package not debuggable: {package}")
        chosen = [path for path in data if "./" + path.split("/")[0] in names]
        if program == "ls":
            return Result("".join(f"{name}\n" for name in {"cache", *(path.split("/")[0] for path in data)}))
        if program == "rm":
            for path in chosen:
                del data[path]
            return Result()
        if flags == "-cf":
            archive = io.BytesIO()
            with tarfile.open(fileobj=archive, mode="w") as tar:
                for path in chosen:
                    entry = tarfile.TarInfo(path)
                    entry.size = len(data[path])
                    tar.addfile(entry, io.BytesIO(data[path]))
            return Result(archive.getvalue())
        with tarfile.open(fileobj=io.BytesIO(self._stdin)) as tar:
            for entry in tar:
                data[entry.name] = (tar.extractfile(entry) or io.BytesIO()).read()
        return Result()

    def am(self, verb: str, *words: str) -> Result:
        phone = self._phone
        if verb == "start":
            return self._start(list(words))
        if verb == "force-stop":
            if (stopping := phone.task_of(words[0])) and phone.is_stopping(stopping):
                phone.data = {}
            phone.end_process(words[0])
        elif words[0] == "list":
            return Result(printing.stack_list(phone))
        elif task := next((task for task in phone.tasks if task.id == int(words[1])), None):
            if words[0] == "focus" and (phone.knobs.grants_focus or not phone.panes()):
                phone.raise_task(task)
            elif words[0] == "move-task" and int(words[2]) == printing.DOCKED_STACK and (
                    phone.api <= 27 or phone.docked):
                self._dock(task)
            elif words[0] == "move-task" and task is phone.docked:
                phone.docked = None
                phone.raise_task(task)
        return Result()

    def _may_split(self, task: Task) -> bool:
        knobs = self._phone.knobs
        self._phone.stop, self._phone.sliding = 1, 1
        return knobs.takes_split_commands and (knobs.resizable or task.package != APP)

    def _dock(self, task: Task) -> None:
        if self._may_split(task):
            self._phone.docked = task

    def _start(self, words: list[str]) -> Result:
        phone = self._phone
        component = option(words, "-n")
        package = PARTNERS.get(option(words, "-a"), component.split("/")[0])
        if component and (phone.knobs.broken_launcher or not component.endswith("/.Main$Home")):
            return Result(err=f"Error type 3\nError: Activity class {{{component}}} does not exist.\n",
                          status=int(phone.api > 34))
        task = phone.task_of(package) or Task(len(phone.commands) + 10, package)
        # A task that exists keeps its mode.
        if option(words, "--windowingMode") == "3" and 28 <= phone.api <= 30 and task not in phone.tasks:
            self._dock(task)
        if package == APP and not phone.notes:
            phone.notes = Notes(phone.data, phone.knobs.fault)
        phone.raise_task(task)
        return Result(f"Starting: Intent {{ }}\nStatus: ok\nActivity: {package}/.Main\nComplete\n")

    def dumpsys(self, service: str, *words: str) -> Result:
        phone = self._phone
        if service == "window":
            text = printing.displays(phone) if words[0] == "displays" else printing.windows(phone)
            phone.sliding = 0
            return Result(text)
        if service == "display":
            return Result(printing.viewports(phone))
        if service == "input_method":
            return Result(f"  mInputShown={str(any(phone.keyboard())).lower()}\n"
                          f"  mInFullscreenMode={str(phone.keyboard_fills_display()).lower()}\n")
        if words[0] == "activities":
            phone.now += 1
            return Result("".join(
                f"  * Hist  #0: {printing.record(phone, task)}\n"
                f"    state={'STOPPING' if phone.is_stopping(task) else 'STOPPED'} finishing=false\n"
                f"    packageName={task.package} processName={task.package}\n    resizeMode=RESIZE_MODE_"
                f"{'UN' * (task.package == APP and not phone.knobs.resizable)}RESIZEABLE\n" for task in phone.tasks))
        return self._wm_shell(list(words[3:]))

    def _wm_shell(self, words: list[str]) -> Result:
        phone = self._phone
        prefixed = phone.api >= 33 and not phone.knobs.early_build
        if phone.api < 31 or (words[0] == "splitscreen") != prefixed:
            return Result("SERVICE com.android.systemui/.SystemUIService\n" + "  a long state dump\n" * 99)
        verb, number, *position = words[prefixed:]
        task = next(task for task in phone.tasks if task.id == int(number))
        if verb == "exitSplitScreen" and phone.api >= 35:
            phone.staged = []
            phone.raise_task(task)
        elif verb != "moveToSideStage":
            return Result(f"Invalid command: {verb}\n")
        elif position and phone.tasks[0].id not in (1, task.id) and self._may_split(task):
            phone.staged = [task, phone.tasks[0]][::1 if position == ["0"] else -1]
        return Result()

    def uiautomator(self, _: str, *words: str) -> Result:
        phone = self._phone
        if phone.server_runs or phone.knobs.other_automation:
            return Result(err="Killed\n", status=137)
        phone.now += 10 if phone.knobs.never_idle else 1
        phone.disconnect_automation()
        if phone.knobs.never_idle:
            return Result(err="ERROR: could not get idle state.\n")
        if phone.knobs.failing_dumps:
            phone.knobs.failing_dumps -= 1
            return Result(err="ERROR: null root node returned by UiTestAutomationBridge.\n")
        phone.files[words[-1]] = printing.hierarchy(phone, "--windows" in words and phone.api >= 30).encode()
        return Result(f"UI hierchary dumped to: {words[-1]}\n")

    def screencap(self, *words: str) -> Result:
        phone, panel = self._phone, option(list(words), "-d")
        lit = (panel or INNER_PANEL) == (OUTER_PANEL if phone.is_folded() else INNER_PANEL)
        warning = "[Warning] Multiple displays were found, but no display id was specified!\n"
        return Result(printing.screenshot(phone, lit), warning * (phone.foldable and not panel))

    def input(self, verb: str, *words: str) -> Result:
        phone = self._phone
        if verb == "text":
            if not words or not words[0].isascii():
                return Result(err="java.lang.NullPointerException\n", status=255)
            if phone.notes and phone.notes.focused:
                phone.notes.draft += words[0].replace("%s", " ")
        elif verb == "keyevent":
            for code in words:
                self._press(int(code))
        elif verb == "tap":
            self._tap(*map(int, words))
        elif verb == "swipe":
            self._drag(*map(int, words[:4]))
        elif verb != "motionevent" or phone.api < 31:
            return Result(err=f"Error: Unknown command: {verb}\n")
        elif words[0] == "DOWN":
            self._down = int(words[1]), int(words[2])
        elif words[0] == "UP":
            self._drag(*self._down, int(words[1]), int(words[2]))
        return Result()

    def _press(self, code: int) -> None:
        phone = self._phone
        notes = phone.notes if phone.tasks[0].package == APP else None
        home = next(task for task in phone.tasks if task.id == 1)
        if code == 67 and notes:
            notes.draft = notes.draft[:-1]
        elif code == 4 and any(phone.keyboard()):
            phone.keyboard_at = None
        elif code == 3 or (code == 4 and not (notes and notes.back())):
            phone.raise_task(home)
            phone.left_at = phone.now
        if code in (3, 4):
            phone.keyboard_at = None

    def _tap(self, x: int, y: int) -> None:
        phone = self._phone
        if phone.notes and holds(phone.keyboard(), x, y):
            phone.notes.draft += "x"
            return
        for task in phone.visible_tasks():
            hits = [widget for widget, shown in phone.windows_of(task)[-1][1].walk(phone.display())
                    if widget.on_tap and holds(shown, x, y)]
            if holds(phone.bounds_of(task), x, y):
                phone.raise_task(task)
            if hits and (on_tap := hits[-1].on_tap):
                on_tap()
                delay = phone.knobs.keyboard_delay if hits[-1].kind == "EditText" else None
                phone.keyboard_at = None if delay is None else phone.now + delay

    def _drag(self, x: int, y: int, to_x: int, to_y: int) -> None:
        phone = self._phone
        if phone.panes() and holds(printing.handle(phone), x, y):
            stops, at = phone.stops(), to_y if x == to_x else to_x
            phone.stop = min(range(3), key=lambda i: abs(stops[i] - at))
        elif phone.notes:
            phone.notes.scroll += y - to_y

    def fake(self, verb: str, *words: str) -> Result:
        """The tests' own door."""
        phone = self._phone
        if verb == "set":
            getattr(phone.knobs, words[0])
            setattr(phone.knobs, words[0], json.loads(words[1]))
        elif verb == "log":
            phone.log.append((phone.now, words[0]))
        elif verb == "notes":
            phone.data["databases/notes"] = json.dumps(words).encode()
        elif verb == "install":
            self._stdin = Path(words[0]).read_bytes()
            return self.pm("install", words[0])
        elif verb == "push":
            phone.files[words[1]] = Path(words[0]).read_bytes()
        elif verb == "serve":
            phone.server_runs = True
        elif verb == "commands":
            text, phone.commands[:] = "\n".join(phone.commands), [""] * len(phone.commands)
            return Result(text)
        else:
            # All that a test must leave as it found it.
            return Result(json.dumps([
                phone.settings, phone.posture, phone.server_runs, [task.package for task in phone.panes()],
                sorted(path for path in phone.files if APP not in path and SERVER not in path)], sort_keys=True))
        return Result()
