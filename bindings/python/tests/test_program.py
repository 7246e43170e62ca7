"""The package against the program that it installs, and against its own manual."""

import doctest
import json
import subprocess
import sys
from pathlib import Path

import nashmex
import pytest

PACKAGE = Path(__file__).parents[1]
ROOT = PACKAGE.parents[1]


def run(*args, stdin=""):
    command = [Path(sys.executable).with_name("nashmex"), *args]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("path", sorted(ROOT.glob("games/*.toml")), ids=lambda path: path.stem)
def test_every_game_gives_the_json_of_the_program(path):
    result = nashmex.Game.load(path).solve()
    assert result.to_dict() == json.loads(run("solve", path, "--format", "json").stdout)
    assert all(field in repr(nashmex.Record(result.to_dict(), result.kind)) for field in result)
    assert result._repr_html_().startswith("<div")


def test_the_text_is_that_of_the_program():
    assert str(nashmex.Game.example("cournot").solve()) == run("solve", ROOT / "games/cournot.toml").stdout


def test_the_command_has_its_exit_statuses():
    assert run("--version").stdout == f"nashmex {nashmex.__version__}\n"
    assert run("solve", "-", stdin="matirx = 1").returncode == 2
    assert run("check", ROOT / "games/cournot.toml", "--claim", "equilibrium = [0, 0]").returncode == 1


def test_the_manual_runs():
    options = doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS
    manual = (ROOT / "docs/python.md").read_text(encoding="utf-8").replace("```\n", "\n")
    runner = doctest.DocTestRunner(optionflags=options)
    outcome = runner.run(doctest.DocTestParser().get_doctest(manual, {}, "python.md", None, 0))
    assert outcome.attempted > 10 and not outcome.failed
    assert not doctest.testmod(nashmex).failed


def test_the_notebook_runs():
    notebook = json.loads((PACKAGE / "examples/tour.ipynb").read_text(encoding="utf-8"))
    names = {}
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert names["result"].complete


def test_numpy_pandas_and_sympy_are_optional():
    code = "import sys, nashmex; nashmex.Game([[1, 0.5], [0, 1]]).solve().mixed[0].profile; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "pandas", "sympy"} & set(modules)
