"""The standard modules that a program may import."""

ALLOWED = frozenset(
    """
    __future__ __main__ abc argparse array ast base64 binascii bisect builtins calendar cmath
    codecs collections colorsys contextlib copy csv dataclasses datetime decimal difflib doctest
    enum errno fileinput fnmatch fractions functools getpass glob graphlib hashlib heapq html io
    itertools json keyword locale logging math numbers operator os pathlib pickle platform pprint
    queue random re reprlib secrets shutil stat statistics string struct sys tempfile textwrap this
    time timeit traceback turtle types typing unicodedata unittest uuid warnings weakref zoneinfo
    """.split()  # noqa: SIM905
)

#: These hold nothing that one run could change for a later run in the same process.
STATELESS = frozenset(
    """
    __future__ abc array bisect cmath collections copy csv dataclasses datetime enum fractions
    functools heapq io itertools json math numbers operator os pathlib pickle pprint random re
    statistics string struct sys textwrap time turtle typing unicodedata
    """.split()  # noqa: SIM905
)
#: Of two of them, that is true of these parts only.
STATELESS_PARTS = {
    "os": ("getcwd", "listdir", "mkdir", "name", "path", "remove", "rename", "replace", "system"),
    "sys": ("exit", "maxsize", "setrecursionlimit", "stderr", "stdin", "stdout"),
}

#: These only work things out: they give no way to the folder, or to the program's own text.
INWARD = "bisect collections functools heapq itertools math operator random statistics".split()  # noqa: SIM905

#: Slow to import. Where a solution needs one, the fork server imports it once for all children.
WORTH_PRELOADING = frozenset(
    """
    calendar copy csv dataclasses datetime decimal enum fractions json pathlib pickle pprint random
    re statistics string textwrap turtle typing
    """.split()  # noqa: SIM905
)

#: A program may also import each of these, if it is installed, wherever it has the second.
COMPANIONS = {"scipy": "numpy", "pandas": "matplotlib"}

#: Our module that serves a package. Its `begin_run(runner)` gives the names that may be imported.
ADAPTERS = {
    "matplotlib": "grader.sandbox.guest.charts.recorder",
    "sqlglot": "grader.sandbox.guest.sql.drivers",
}

#: Imported with a package before any program runs, so that no program's time goes on them.
PRELOADED_WITH = {
    "sqlglot": ("grader.sandbox.guest.sql.drivers",),
    "matplotlib": (ADAPTERS["matplotlib"],),
    "numpy": ("numpy.random", "numpy.linalg", "numpy.ma"),
    "scipy": ("scipy.stats", "scipy.linalg"),
    "sklearn": tuple(
        f"sklearn.{name}"
        for name in """cluster datasets linear_model metrics model_selection neighbors
        preprocessing tree""".split()  # noqa: SIM905
    ),
}
