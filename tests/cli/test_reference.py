"""docs/commands.md against the commands themselves."""

import re

import click

from workbench.cli.main import commands, window
from workbench.core.shipped import shipped

PAGE = shipped("docs/commands.md").read_text(encoding="utf-8")


def test_the_page_has_every_option_and_no_other():
    context = click.Context(commands)
    every = [
        window,
        *(commands.get_command(context, one) for one in commands.list_commands(context)),
    ]
    options = {
        name
        for command in every
        for option in command.params
        for name in (*option.opts, *option.secondary_opts)
        if name.startswith("--")
    }
    # The page writes --output as -o.
    assert set(re.findall(r"--[a-z][a-z-]+", PAGE)) == options - {"--output"} | {"--help"}


def test_the_page_has_every_json_key(command, saved):
    def keys(value):
        if isinstance(value, list):
            return {key for item in value for key in keys(item)}
        return {*value, *keys(list(value.values()))} if isinstance(value, dict) else set()

    for name in ("lineup", "congruence", "verify", "compare"):
        undocumented = keys(command.json(name, saved)) - set(re.findall(r"`(\w+)`", PAGE))
        assert not undocumented, name
