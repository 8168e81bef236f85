import builtins
import sys
from contextlib import redirect_stdout
from io import StringIO
from textwrap import indent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.exchange.importers.ipython_syntax import as_python
from grader.source import MAX_BYTES

FIRST = "seen = []\ndef f(n):\n    seen.append(n)\n    return n\nx = y = 1"
STATEMENTS = [
    "x = f(x + 1)",
    "# why?",
    "",
    "x = (f(7)\n%y)",
    "f([1\n!= 2])",
    "x = 7 \\\n%y",
    'f("""\n!ls\n%time a\n""")',
    "f('(') # it's (",
    "f('a?')",
    "x %= 5",
    "for n in range(2):\n    %pwd\n    f(n)",
    "if x:\n    !ls 'a\nf(3)",
    "%time f(4)",
    "x = %time f(5)",
    "x, _ = %time f(6), 0",
    "z = %pwd",
    "z = !ls",
    "!pip install a \\\n  b",
    "len?",
    "??len",
    "seen[0]?",
    "%pwd?",
]
WHOLE_CELLS = [
    "ls",
    "ls -l",
    "pip list",
    "pwd",
    "time f(8)",
    "more = f(9)",
    "cat = 2\nf(cat)",
    ">>> f(12)",
    ">>> for n in [1]:\n...     f(n)",
    ">>> f([1,\n... 2])",
    "In [1]: for n in [1]:\n   ...:     f(n)",
    'def g():\n    """\n    >>> g()\n    """\nf(">>>" in g.__doc__)',
    "from __future__ import annotations\ndef g(a: Later): pass",
    "from __future__ import division",
    "%%bash\necho (",
]
FORMS = [
    str,
    lambda cell: indent(cell, "  "),
    lambda cell: indent("# first\n" + cell, "    "),
    "\n\n{}".format,
    "%%time\n{}\nf(0)".format,
    "%%capture\n{}\nf(0)".format,
]
CELLS = st.sampled_from(WHOLE_CELLS) | st.builds(
    lambda form, statements: form("\n".join(statements)),
    st.sampled_from(FORMS),
    st.lists(st.sampled_from(STATEMENTS), min_size=1, max_size=4),
)


@pytest.fixture(scope="module")
def ipython(need, tmp_path_factory):
    """A real IPython, in which the magics that would start a command do nothing."""
    from importlib.util import find_spec

    need(find_spec("IPython"), "IPython is not installed")
    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    before, path = set(vars(builtins)), sys.path.copy()
    main, config = sys.modules["__main__"], Config({"HistoryManager": {"enabled": False}})
    shell = InteractiveShell.instance(
        config=config, ipython_dir=str(tmp_path_factory.mktemp("ipython"))
    )
    sys.modules["__main__"] = main
    shell.system = shell.getoutput = lambda *_, **__: None
    for name in "pip", "bash", "pinfo", "pinfo2":
        shell.register_magic_function(lambda *_: None, "line_cell", name)
    yield shell
    InteractiveShell.clear_instance()
    sys.path[:] = path
    for name in set(vars(builtins)) - before:
        delattr(builtins, name)


def run(cells):
    preamble, converted = as_python(cells)
    assert [it.count("\n") for it in converted] == [
        it.removesuffix("\n").count("\n") + 1 for it in cells
    ]
    names = {}
    exec(preamble + "".join(converted), names)
    return names


@settings(max_examples=200)
@given(st.lists(CELLS, min_size=1, max_size=4))
def test_cells_do_what_they_do_in_ipython_and_lines_keep_their_numbers(ipython, cells):
    for cell in FIRST, *cells:
        with redirect_stdout(StringIO()):
            assert ipython.run_cell(cell, silent=True).success
    ours = run([FIRST, *cells])
    assert (ours["seen"], ours["x"]) == (ipython.user_ns["seen"], ipython.user_ns["x"])


def test_colabs_uploads_and_downloads_are_skipped():
    cells = [
        "from google.colab import (files,\n  drive)\ndrive.mount('/content/drive')",
        "uploaded = files.upload()\nfor name in uploaded.keys():\n    files.download(name)",
        "import google.colab\nget_ipython().system('ls')\nfiles = [2, 1]\nfiles.sort()",
    ]
    assert run(cells)["files"] == [1, 2]


@pytest.mark.parametrize(
    "cell",
    [
        "from google.colab import output\noutput.clear()  # the output",
        "from google.colab import files as f\nuploaded = f.upload()",
        "import IPython\nIPython.display.clear_output()",
        "import IPython.display as ipd\nipd.display(ipd.Audio('a.wav'))",
        "from IPython.display import (display,\n    Math)\ndisplay(Math('x'))",
        "from IPython.core.interactiveshell import InteractiveShell\n"
        "InteractiveShell.ast_node_interactivity = 'all'",
    ],
)
def test_what_a_skipped_import_would_have_given_is_skipped_too(cell):
    assert run([cell, "x = 1"])["x"] == 1


def test_a_parameter_is_not_taken_for_what_colab_gives():
    cells = ["from google.colab import output", "def f(output):\n    output.append(1)", "x = []"]
    assert run([*cells, "f(x)"])["x"] == [1]


def test_display_prints_unless_the_pupil_has_defined_it(capsys):
    run(["from IPython.display import display, HTML", "display(HTML('<b>'))\ndisplay(7)"])
    run(["def display(n): print(-n)", "display(8)"])
    assert capsys.readouterr().out == "7\n-8\n"


def test_a_pupils_own_class_is_not_taken_for_ipythons():
    assert run(["import IPython\nclass Image: size = 3", "it = Image()"])["it"].size == 3


def test_a_variable_hides_the_magic_of_its_name():
    assert run([FIRST, "more = 1", "more and f(2)"])["seen"] == [2]


@pytest.mark.parametrize("piece", [" ", "a", "a ", "!a\n", "'", "\\", "(", "%%time\n", ".", "a=%"])
def test_the_largest_cell_is_read_whatever_it_holds(piece):
    """At this size, anything slower than linear time would not end."""
    cell = ">>> 1\n" + piece * (MAX_BYTES // len(piece)) + "\n"
    assert as_python([cell])[1][0].count("\n") == cell.count("\n")
