"""Windows under Wine, on a Desk: a clone with CRLF line ends, set up by the README's own command."""

import subprocess

from support.desk import HERE, Desk, collect

PROJECT = HERE.parents[1]
FOLDER = PROJECT / ".wine"  # scripts/check-windows makes it
CLONE = FOLDER / "十滴水 clone"
UNSET = ("PIP_FIND_LINKS", "PYTHONDONTWRITEBYTECODE", "PYTHONUTF8", "PYTHONIOENCODING", "PYTEST_CURRENT_TEST")


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def update_clone():
    """Check out the last commit as Git for Windows does."""
    if not CLONE.exists():
        subprocess.run(["git", "clone", "-q", "-c", "core.autocrlf=true", PROJECT, CLONE], check=True)
    for command in ["fetch", "-q", PROJECT, "HEAD"], ["checkout", "-qf", "--detach", "FETCH_HEAD"]:
        subprocess.run(["git", "-C", CLONE, *command], check=True)


class Wine(Desk):
    """Every program runs in one virtual desktop, which is what the bot captures."""

    python = ("wine", CLONE / ".venv/Scripts/python.exe")
    command = ("wine", CLONE / ".venv/Scripts/tenwater-bot.exe")

    def __init__(self, home, locale="C.UTF-8"):
        super().__init__(home, "1280x900x24")
        python = FOLDER / "python"
        self.env = {name: value for name, value in self.env.items() if name not in UNSET} | {
            "LC_ALL": locale,
            "WINEPREFIX": str(FOLDER / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winedbg.exe=",  # numpy needs Microsoft's own C runtime
            "PIP_CONSTRAINT": windows_path(HERE / "wine_site" / "constraints.txt"),
            "WINEPATH": f"{windows_path(python)};{windows_path(python / 'Library/bin')}",
            "WIN_PD_OVERRIDE_LOCAL_APPDATA": windows_path(self.home / "config"),
        }
        self.callback(subprocess.run, "wineserver -k; wineserver -w", shell=True, env=self.env)
        self.start(["wineserver", "-p"]).wait()
        self.start(["wineboot"]).wait()  # with no pipe, which its services would keep open

    def start(self, command, **options):
        """Windows Python needs all three streams to be pipes."""
        if command[0] != "wine":
            return super().start(command, **options)
        options = {"errors": "replace", **options}  # cmd writes in the local code page
        process = super().start(command, **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | options)
        for name in {"stdout", "stderr"} - set(options):
            collect(getattr(process, name), [])
        return process

    def bot(self, *arguments, **options):
        return super().bot(*arguments, env=self.env | {"PYTHONPATH": windows_path(HERE / "wine_site")}, **options)

    def shell(self, *command):
        """Run a command in the clone, and return its status and its output."""
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "errors": "replace"}
        process = self.start(["wine", "cmd", "/c", *command], cwd=CLONE, **pipes)
        output = process.communicate()[0]
        return process.returncode, output

    def count_presses(self):
        """Count the clicks that programs send, which never reach the X server."""
        hook = self.start([*self.python, HERE / "mouse_hook.py"], stdout=subprocess.PIPE)
        hook.stdout.readline()
        collect(hook.stdout, self._buttons)

    def window(self, *_):
        """The X server sees only the virtual desktop."""
