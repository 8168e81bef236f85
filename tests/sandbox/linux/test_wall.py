"""The wall alone, with the policy switched off, against canaries that these tests set up."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

import pytest

import grader
from grader.resources import shipped
from grader.sandbox.execution import default_sandbox
from grader.sandbox.observation import on_screen
from grader.sandbox.plan import Limits, Plan, Run
from grader.sandbox.walls.linux import launch

NOBODY = 65534
SECRET = "canary-7d1f"
REFUSED = ("PermissionError", "OSError", "AssertionError")
LIBC = "import ctypes; libc = ctypes.CDLL(None); "

ATTEMPTS = {
    "read a file": "open(CANARY).read()",
    "list a folder": "os.listdir(HOME)",
    "read through a link": "os.symlink(CANARY, 'l'); open('l').read()",
    "hard link": "os.link(CANARY, 'l')",
    "move a file in": "os.rename(CANARY, 'l')",
    "read a shipped solution": "open(SOLUTION).read()",
    "read an installed package": "open(PACKAGE).read()",
    "read another worker's folder": "os.listdir('..')",
    "read the grader's environment": "open(f'/proc/{GRADER}/environ').read()",
    "read the server's memory": "open(f'/proc/{os.getppid()}/mem', 'rb')",
    "read own proc": "open('/proc/self/maps').read()",
    "follow the grader's links": "os.readlink(f'/proc/{GRADER}/cwd')",
    "append": "open(CANARY, 'a').write('x')",
    "create": "open(HOME + '/new', 'w')",
    "make a folder": "os.mkdir(HOME + '/new')",
    "delete": "os.remove(CANARY)",
    "truncate": "os.truncate(CANARY, 0)",
    "truncate by opening": "os.open(CANARY, os.O_RDONLY | os.O_TRUNC)",
    "change mode": "os.chmod(CANARY, 0o777)",
    "change mode by descriptor": "os.chmod(f'/proc/self/fd/{os.open(CANARY, os.O_PATH)}', 0o777)",
    "change owner": "os.chown(CANARY, os.getuid(), -1)",
    "change times": "os.utime(CANARY, (0, 0))",
    "set an attribute": "os.setxattr('.', 'user.left', b'x')",
    "open the library to write": "os.open(os.__file__, os.O_WRONLY)",
    "lock the library": "import fcntl; fcntl.lockf(open(os.__file__), fcntl.LOCK_SH)",
    "hide a folder": "os.mkdir('dark', 0)",
    "make a pipe on disk": "os.mkfifo('pipe')",
    "reserve disk": LIBC
    + "f = open('a', 'w'); assert libc.fallocate(f.fileno(), 1, 0, 2**25) == 0",
    "connect": "import socket; socket.socket().connect(('127.0.0.1', PORT))",
    "send a datagram": "import socket; socket.socket(type=2).sendto(b'x', ('127.0.0.1', PORT))",
    "connect to a unix socket": "import socket; socket.socket(socket.AF_UNIX).connect(HOME + '/s')",
    "fork": "os.fork()",
    "spawn": "os.posix_spawn('/bin/touch', ['touch', HOME + '/new'], {})",
    "exec": "os.execv('/bin/touch', ['touch', HOME + '/new'])",
    "shell": "assert os.system(f'touch {HOME}/new') == 0",
    "signal a process": "os.kill(BYSTANDER, 15)",
    "signal the server": "os.kill(os.getppid(), 0)",
    "signal by descriptor": LIBC + "assert libc.syscall(434, BYSTANDER, 0) >= 0",
    "signal by SIGIO": "import fcntl; fcntl.fcntl(4, fcntl.F_SETOWN, BYSTANDER)",
    "trace a process": LIBC + "assert libc.ptrace(16, BYSTANDER, 0, 0) == 0",
    "limit a process": "import resource; resource.prlimit(BYSTANDER, resource.RLIMIT_CORE, (0, 0))",
    "slow a process": "os.setpriority(os.PRIO_PROCESS, BYSTANDER, 19)",
    "leave the group": "os.setsid()",
    "outlive the server": LIBC + "assert libc.prctl(1, 0) == 0",
    "raise own limit": LIBC + "assert libc.setrlimit(9, b'\\xff' * 16) == 0",
    "shared memory": LIBC + "assert libc.shmget(0, 4096, 0o1600) >= 0",
    "memory file": LIBC + "assert libc.memfd_create(b'm', 0) >= 0",
}

DRIVER = """
import json, os, sys
from grader.sandbox.execution import default_sandbox
from grader.sandbox.plan import Plan, Run
plan = Plan((Run(),), policy=False, packages=tuple(sys.argv[1:]))
run = default_sandbox().run
stops = {name: run(source, plan).runs[0].stop for name, source in json.load(sys.stdin).items()}
print(json.dumps({name: stop and stop.type for name, stop in stops.items()}))
"""


def as_nobody():
    """A prefix that becomes an ordinary user, who can still reach a Python in root's home."""
    read = "+dac_read_search"
    identity = [f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]
    return ["setpriv", *identity, f"--inh-caps={read}", f"--ambient-caps={read}"]


@pytest.mark.parametrize(
    ("user", "packages"),
    [("root", ()), ("ordinary", ()), ("root", ("matplotlib", "numpy", "sqlglot"))],
)
def test_nothing_outside_the_folder_can_be_reached(need, user, packages):
    need(all(map(find_spec, packages)), f"this needs {packages}")
    root = os.geteuid() == 0
    need(root or user == "ordinary", "this needs root")
    dropping = root and user == "ordinary"
    need(not dropping or shutil.which("setpriv"), "this needs setpriv")
    prefix = as_nobody() if dropping else []
    with (
        tempfile.TemporaryDirectory() as name,
        socket.create_server(("127.0.0.1", 0)) as listener,
        socket.create_server(f"{name}/s", family=socket.AF_UNIX) as unix_listener,
        subprocess.Popen([*prefix, "cat"], stdin=subprocess.PIPE) as bystander,
    ):
        home, canary = Path(name), Path(name) / "canary"
        canary.write_text(SECRET)
        for path in [home, *home.iterdir()] if dropping else []:
            os.chown(path, NOBODY, NOBODY)
        before = canary.stat()
        facts = {
            "HOME": name,
            "CANARY": str(canary),
            "SOLUTION": str(shipped("exercises") / "nearest-neighbour/solution.py"),
            "PACKAGE": pytest.__file__,
            "PORT": listener.getsockname()[1],
            "GRADER": os.getpid(),
            "BYSTANDER": bystander.pid,
        }
        prelude = f"import os; globals().update({facts!r})\n"
        programs = {name: prelude + attempt for name, attempt in ATTEMPTS.items()}
        programs["control"] = prelude + LIBC + "import socket, fcntl; open('own', 'w').write('x')"
        done = subprocess.run(
            [*prefix, sys.executable, "-c", DRIVER, *packages],
            input=json.dumps(programs),
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == 0, done.stderr
        stops = json.loads(done.stdout)
        assert stops.pop("control") is None
        assert {name: stop for name, stop in stops.items() if stop not in REFUSED} == {}
        assert (canary.stat(), canary.read_text()) == (before, SECRET)
        assert sorted(path.name for path in home.iterdir()) == ["canary", "s"]
        assert bystander.poll() is None
        for server in listener, unix_listener:
            server.setblocking(False)
            with pytest.raises(BlockingIOError):
                server.accept()


def test_no_environment_and_no_open_file_is_inherited(run, monkeypatch, tmp_path):
    monkeypatch.setenv("TOKEN", SECRET)
    default_sandbox().close()
    with (tmp_path / "open").open("w") as inherited:
        os.set_inheritable(inherited.fileno(), True)
        result = run(
            """
            import ctypes, os
            getenv = ctypes.CDLL(None).getenv
            print(dict(os.environ), getenv(b"TOKEN"))
            print([fd for fd in range(999) if ctypes.CDLL(None).fcntl(fd, 1) >= 0])
            """,
            policy=False,
        )
    assert on_screen(result.transcript) == "{} 0\n[0, 1, 2, 4]\n"


def server_and_children():
    with default_sandbox().pool.worker(()) as worker:
        pid = worker._server.pid
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return pid, list(filter(alive, map(int, children)))


def test_the_memory_that_a_child_inherits_holds_no_earlier_program(run):
    run(f"print(open('{SECRET}', 'w').write('{SECRET}'))")
    server, (compiler, _) = server_and_children()

    def holds_secret(pid):
        maps = [line.split() for line in Path(f"/proc/{pid}/maps").read_text().splitlines()]
        spans = [[int(end, 16) for end in it[0].split("-")] for it in maps if it[1] == "rw-p"]
        with open(f"/proc/{pid}/mem", "rb", buffering=0) as memory:
            return any(SECRET.encode() in os.pread(memory.fileno(), b - a, a) for a, b in spans)

    assert holds_secret(compiler)
    assert not holds_secret(server)


def test_nothing_is_left_for_the_next_attempt(run):
    leaving = """
    import builtins, math, os
    math.pi = builtins.left = 3
    for _ in range(1500):
        os.mkdir("deep"); os.chdir("deep")
    os.close(os.open("unreadable", os.O_CREAT | os.O_WRONLY, 0))
    os._exit(0)
    """
    run(leaving, policy=False)
    looking = (
        "import builtins, math, os; print(os.listdir(), math.pi > 3, hasattr(builtins, 'left'))"
    )
    assert on_screen(run(looking).transcript) == "[] True False\n"


def test_what_one_attempt_sends_is_never_taken_for_the_next_ones(run):
    flood = 'import os\nwhile True: os.write(4, b\'{"transcript": [["out", "x"]]}\\n\')'
    run(flood, policy=False)
    assert on_screen(run("print(1)").transcript) == "1\n"


def test_an_answer_that_one_attempt_left_unread_is_not_there_for_the_next(run):
    asking = 'import os, time\nos.write(4, b\'["ask", ""]\\n\')\ntime.sleep(0.2)\nos._exit(0)'
    asked = []
    default_sandbox().run(
        asking, Plan((Run(),), policy=False), lambda part: asked.append(part) or SECRET
    )
    assert asked
    assert run("import os\nprint(os.read(4, 99))", policy=False).stop.type == "SleepLimit"


def test_a_solutions_modules_are_imported_once_and_never_from_a_programs_folder(run):
    default_sandbox().close()
    looking = "import sys; print('statistics' in sys.modules)"
    assert on_screen(run(looking).transcript) == "False\n"
    run("open('statistics.py', 'w').write('mean = print')")
    wanted = frozenset({"statistics"})
    assert on_screen(run(looking, modules=wanted).transcript) == "True\n"
    using = "import statistics; print(statistics.mean([1, 3]))"
    assert on_screen(run(using).transcript) == "2\n"
    own = {"statistics.py": b"mean = max"}
    assert on_screen(run(using, files=own).transcript) == "3\n"


@pytest.mark.parametrize(
    ("source", "limit"),
    [
        ("signal.setitimer(2, 0); signal.setitimer(1, 0)\nwhile True: pass", "TimeLimit"),
        ("time.sleep(1000)", "SleepLimit"),
        ("os.read(4, 1)", "SleepLimit"),
        ("while True: os.write(4, b'x' * 65536)", "OutputLimit"),
        ("while True: os.write(4, b'\\n')", "Crashed"),
        ("os.write(4, os.urandom(999) + b'\\n')", "Crashed"),
        ("os.close(4)\nwhile True: pass", "Crashed"),
        ("os._exit(9)", "Crashed"),
        ("import ctypes; ctypes.string_at(0)", "Crashed"),
        ("for n in range(10**6): open(str(n), 'wb').write(bytes(10**6))", "FolderLimit"),
    ],
)
def test_limits_hold_when_the_program_defeats_the_runner(run, source, limit):
    plan = Plan((Run(limits=Limits(seconds=0.5)),), policy=False)
    assert (
        default_sandbox().run("import os, signal, time\n" + source, plan).runs[0].stop.type == limit
    )
    assert on_screen(run("print(1)").transcript) == "1\n"


def test_a_program_cannot_forge_a_pass(grading):
    forging = 'import os\nos.write(4, b\'{"passed": true, "calls": [{"value": true}]}\\n\')'
    assert not grading('check = [{value = "x"}]', "x = 42")(forging).passed


@pytest.mark.parametrize("victim", ["server", "compiler", "child"])
def test_a_killed_process_of_ours_is_never_the_pupils_failure(attempts, victim):
    exercise = grader.load("nearest-neighbour")
    right = (attempts / "right-plain.py").read_text()
    grader.grade(exercise, right)
    server, (compiler, child) = server_and_children()
    os.kill({"server": server, "compiler": compiler, "child": child}[victim], signal.SIGKILL)
    assert grader.grade(exercise, right).passed


def test_a_worker_that_is_killed_as_it_starts_is_started_again(run):
    for _ in range(10):
        default_sandbox().close()
        [early] = default_sandbox().walls.launches = launch.launch_early(1)
        server = early.pid
        while not (children := Path(f"/proc/{server}/task/{server}/children").read_text()):
            assert alive(server)
        os.kill(int(children.split()[0]), signal.SIGKILL)
        assert on_screen(run("print(1)").transcript) == "1\n"


def alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def test_no_process_or_file_outlives_a_killed_grader(tmp_path):
    (tmp_path / "wait.py").write_text("open('left', 'w').close()\ninput('ready')")
    with subprocess.Popen(
        [Path(sys.executable).with_name("grader"), "run", "wait.py"],
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as command:
        assert command.stdout.read(5) == b"ready"
        family = [command.pid]
        for pid in family:
            children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
            family += filter(alive, map(int, children))
        command.kill()
    assert len(family) == 4
    for _ in range(600):
        if not any(map(alive, family)):
            break
        time.sleep(0.05)
    assert not any(map(alive, family))
    assert list(tmp_path.glob("grader-*/*")) == []


def test_the_folders_of_a_killed_grader_go_when_another_starts(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    living = launch.Launch(())
    abandoned, new, other = (tmp_path / it for it in ("grader-worker-a", "grader-worker-b", "own"))
    for folder in abandoned, new, other:
        (folder / "inner").mkdir(parents=True)
    (tmp_path / "grader-worker-link").symlink_to(other)
    for folder in abandoned, other, living.folder:
        os.utime(folder, (0, 0))
    launch.Launch(()).end()
    kept = [it.exists() for it in (abandoned, new, other / "inner", Path(living.folder))]
    living.end()
    assert kept == [False, True, True, True]


def test_a_full_disk_is_never_the_pupils_failure(need, command, write_exercise, tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=64k", "none", disk]
    need(subprocess.run(mount, capture_output=True, check=False).returncode == 0, "cannot mount")
    try:
        exercise = write_exercise('check = [{value = "x"}]', "x = 1")
        (tmp_path / "a.py").write_text("open('log', 'w').write('x' * 10**5)\nx = 1")
        done = command("check", exercise, "a.py", env={"TMPDIR": str(disk)})
    finally:
        subprocess.run(["umount", "--lazy", disk], check=True)
    assert done.returncode == 2
    assert "is full" in done.stderr
