"""Use each command as a school would: Hindi names, output through a pipe, a legacy code page.

It needs only an installed grader, so it can be run on any computer. `wine.sh` runs it under Wine.
Name some of the trials to run only those.
"""

import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
import traceback
import urllib.request
import zipfile
from http.cookiejar import CookieJar
from pathlib import Path

ATTEMPTS = Path(__file__).resolve().parent.parent / "tests/attempts"
EXERCISE, WITH_FILES = "nearest-neighbour", "mid-day-meal"
# What the `grader` command does. Packages copied into Wine come without their commands.
GRADER = [sys.executable, "-P", "-c", "from grader.cli import main; main()"]
LEGACY = os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONUTF8": "0"}


def grader(*arguments, status=0, typed=""):
    done = subprocess.run(
        [*GRADER, *map(str, arguments)],
        input=typed.encode(),
        capture_output=True,
        env=LEGACY,
        timeout=1800,
        check=False,
    )
    said = (done.stdout + done.stderr).decode().replace("\r\n", "\n")
    assert done.returncode == status and "Traceback" not in said, (done.returncode, said)
    return said


def expect(said, *parts):
    assert all(part in said for part in parts), said


def saved(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


def try_doctor():
    expect(grader("doctor"), "The sandbox works.", "ठीक काम")


def try_imports():
    """A module that exists only on POSIX fails here, even if no other trial reaches it."""
    importing = """if True:
        import importlib, pathlib, sys, grader
        from grader.classroom.server import settings
        settings.open_classroom(pathlib.Path("imports"), "127.0.0.1", None)
        root = pathlib.Path(grader.__file__).parent
        for path in root.rglob("[a-z]*.py"):
            parts = path.relative_to(root).with_suffix("").parts
            if "guest" not in parts and "shipped" not in parts:
                try:
                    importlib.import_module(".".join(["grader", *parts]))
                except ModuleNotFoundError as error:
                    # Extras that are not installed are no fault.
                    assert error.name not in sys.stdlib_module_names, path
    """
    done = subprocess.run([sys.executable, "-c", importing], input=b"", capture_output=True)
    assert done.returncode == 0, done.stderr.decode(errors="replace")


def try_help_list_and_start():
    expect(grader("--help"), "इशार")
    expect(grader("list"), EXERCISE, "ख़ुद बनाओ")
    assert EXERCISE in [it["id"] for it in json.loads(grader("list", "--json"))]
    expect(grader("lesson", EXERCISE, "--lang", "hi"), "है")
    grader("start", EXERCISE, "मेरा काम.py")
    expect(grader("check", EXERCISE, "मेरा काम.py", "--lang", "hi", status=1), "इशारा")


def try_check():
    grader("check", EXERCISE, ATTEMPTS / "right-saved-by-notepad.py")
    grader("check", EXERCISE, ATTEMPTS / "right-hindi-comment-and-name.py")
    said = grader("check", EXERCISE, ATTEMPTS / "no-root.py", "--json", "--fix", status=1)
    assert json.loads(said)["fix"], said
    said = grader("check", EXERCISE, ATTEMPTS / "endless-loop.py", "--json", status=1)
    assert json.loads(said)["error"]["type"] == "StepLimit", said
    with_files = next(it for it in json.loads(grader("list", "--json")) if it["id"] == WITH_FILES)
    for trust in [], ["--trust"]:
        grader("check", WITH_FILES, Path(with_files["path"], "solution.py"), *trust)
    expect(grader("check", EXERCISE, "नहीं है.py", status=2), "नहीं है.py")


def try_run():
    greeting = "name = input('नाम? ')\nopen('नाम.txt', 'w').write(name)\n"
    saved("नमस्ते.py", greeting + "print(len(name), open('नाम.txt').read())")
    for trust in [], ["--trust"]:
        expect(grader("run", "नमस्ते.py", *trust, typed="मीरा\r\n"), "नाम? 4 मीरा\n")
    saved("raw.py", "import os\nos.write(1, b'leaked' * 9)\nprint('printed')")
    assert grader("run", "raw.py") == "printed\n"
    saved("deep.py", "def f(n):\n    return list(map(f, [n]))\nf(1)")
    expect(grader("run", "deep.py", status=1), "2 |")


def try_numpy():
    saved("array.py", "import numpy\nprint(numpy.arange(4).sum())")
    if sys.platform != "linux":
        expect(grader("run", "array.py", status=2), "Linux", "WSL", "--trust")
    assert grader("run", "array.py", "--trust") == "6\n"


def try_batch():
    with zipfile.ZipFile("कक्षा.zip", "w") as handed_in:
        handed_in.write(ATTEMPTS / "right-plain.py", "मीरा/main.py")
        handed_in.write(ATTEMPTS / "no-root.py", "कबीर/main.py")
    for out in "अंक.jsonl", "अंक.csv", "अंक.xlsx", "अंक.html", "अंक.xml":
        grader("batch", EXERCISE, "कक्षा.zip", "--out", out)
    reports = map(json.loads, Path("अंक.jsonl").read_bytes().splitlines())
    assert sorted(it["passed"] for it in reports) == [False, True]
    expect(Path("अंक.csv").read_text(encoding="utf-8-sig"), "मीरा", "कबीर")
    assert b"\r\r" not in Path("अंक.csv").read_bytes()


def try_authoring():
    grader("new", "my-exercise")
    grader("verify", "my-exercise")
    json.loads(grader("schema"))
    grader("export", "gradescope", EXERCISE, "--out", "autograder.zip")
    with zipfile.ZipFile("autograder.zip") as package:
        assert b"\r" not in package.read("run_autograder") + package.read("setup.sh")


def try_serve():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    site = f"http://127.0.0.1:{port}"
    cookies = CookieJar()
    browser = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(cookies)
    )

    def fetch(path, **posted):
        request = urllib.request.Request(site + path)
        if posted:
            request.data = json.dumps(posted).encode()
            request.add_header("Content-Type", "application/json")
            request.add_header("X-CSRFToken", next(it.value for it in cookies if "csrf" in it.name))
        with browser.open(request, timeout=600) as page:
            return page.read().decode(errors="replace")

    options = ["--data", "मेरी कक्षा", "--host", "127.0.0.1", "--port", str(port)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([*GRADER, "serve", *options], env=LEGACY, **pipes) as server:
        try:
            while True:
                assert server.poll() is None, server.stdout.read().decode()
                try:
                    socket.create_connection(("127.0.0.1", port)).close()
                    break
                except ConnectionRefusedError:
                    time.sleep(0.5)
            fetch("/health/")
            fetch("/")
            expect(page := fetch(f"/exercises/{EXERCISE}/"), "Nearest neighbour")
            for asset in re.findall(r'"(/static/[^"]+)"', page):
                assert fetch(asset)
            attempt = {"source": (ATTEMPTS / "no-root.py").read_text("utf-8"), "key": "1"}
            for _ in range(100):
                if "square" in (answer := fetch(f"/exercises/{EXERCISE}/check/", **attempt)):
                    break
                time.sleep(1)
            expect(answer, "square")
            grader("backup", "कक्षा.backup", "--data", "मेरी कक्षा")
        finally:
            server.kill()
    grader("restore", "कक्षा.backup", "--data", "नई कक्षा")


def main(chosen):
    sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    failures = 0
    with tempfile.TemporaryDirectory(prefix="कक्षा 9 ", ignore_cleanup_errors=True) as folder:
        os.chdir(folder)
        for name, trial in list(globals().items()):
            if name.startswith("try_") and (not chosen or name[4:] in chosen):
                try:
                    trial()
                    print("ok", name[4:])
                except Exception:
                    failures += 1
                    print("FAILED", name[4:], traceback.format_exc())
        os.chdir(ATTEMPTS)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
