"""How tables and notices read in a terminal."""

import re
import sys

import pytest


@pytest.mark.parametrize("width", [60, 80, 120])
def test_a_narrow_terminal_breaks_no_figure(command, lab, monkeypatch, width):
    paths = lab.write()
    line = "validate", paths["alpha.csv"], "--recordings", paths["recordings.csv"]

    def figures():
        assert command.run(*line) == 0
        return set(re.findall(r"\S*\d\S*", command.out))

    in_a_pipe = figures()
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", str(width))
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("rich.console.Console.is_terminal", False)
    assert figures() == in_a_pipe
    rules = re.findall("─+", command.out)
    assert len(rules) == command.out.count("Method") > 1
    assert max(map(len, rules)) <= width


@pytest.mark.parametrize(
    ("roles", "options", "is_offered"),
    [(True, [], False), (True, ["--swap-sides"], True), (False, [], True)],
)
def test_swapping_is_offered_unless_the_roles_confirm_the_sides(
    command, write, roles, options, is_offered
):
    scores = write("s.csv", ",a2,b2\na1,2.5,0.1\nb1,0.3,1.5\n")
    rows = ["a1,a,questioned", "b1,b,questioned", "a2,a,known", "b2,b,known"]
    header = "recording,speaker," + ("role" if roles else "note")
    table = write("table.csv", "\n".join([header, *rows]))
    command.json("metrics", scores, "--recordings", table, *options)
    assert "is questioned, and" in command.err
    assert ("--swap-sides" in command.err) == is_offered
