"""The `workbench` command: the window by default, or one of the commands."""

import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from workbench import PRODUCT, __version__
from workbench.cli.streams import prepare_streams, show_in_a_box, writing_results
from workbench.core.errors import UserError

# Each is imported only when it runs, so that the window opens sooner.
_COMMANDS = {
    "metrics": "metrics",
    "congruence": "congruence",
    "lineup": "lineup",
    "validate": "validate",
    "compare": "compare",
    "measure": "measure",
    "score": "score",
    "case": "from_sound",
    "copies": "from_sound",
    "example": "studies",
    "report": "studies",
    "verify": "studies",
    "selfcheck": "studies",
}
_OPTIONS_THAT_SETTLE = {
    "sheet": "--sheet NAME, or --recordings-sheet NAME for the recordings table",
    "roles": "--column ROLE=NAME",
    "part": "--system NAME",
    "same_label": "--same-label TEXT",
    "average_repeats": "--split COLUMN, --column questioned=NAME+NAME or --average-repeats",
    "speaker_field": "--recordings FILE, --key FILE, --speaker-field N or --speaker-pattern REGEX",
    "lower_is_same": "--lower-is-same or --higher-is-same",
    "scale": "--scale",
    "embeddings": "--embeddings",
    "different": "--different FILE",
    "suspect_speaker": "--recordings FILE, --speaker-field N or --suspect-speaker NAME",
    "matching": "--known-where COLUMN=VALUE, --questioned-where COLUMN=VALUE or --no-match",
    "all_pairs": "--all-pairs to keep them",
    "unmatch": "--no-match",
    "band": "the window to untick the band",
    "ignore_band": "--ignore-band to choose that",
    "encoding": "--encoding NAME, such as cp850, cp1250 or cp1251",
    "linked": "--recordings FILE, --speaker-field N or --answer linked=accept",
    "channel": "--channel N",
    "tier": "--tier NAME",
    "label": "--label TEXT",
    "network": "--network FILE",
    "model": "--model FILE if you have a model",
    "recordings": "--questioned and --suspect",
    "case_scores": "--case FILE",
    "to_run": "--to-run FILE to list them",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        import_module("workbench.cli.output").show_notices()
        return getattr(import_module(f"workbench.cli.{_COMMANDS[cmd_name]}"), cmd_name)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name=PRODUCT)
def commands() -> None:
    """Congruence plots, speaker line-ups and validation for forensic voice comparison.

    Without a command, `workbench [FILE…]` opens the window on a study or on score files, and
    `workbench --example` opens it on the example.
    """


@click.command()
@click.argument("files", nargs=-1, type=click.Path(path_type=Path))
@click.option("--example", is_flag=True, help="Open the example.")
def window(files: tuple[Path, ...], example: bool) -> None:
    """Open the window."""
    from workbench.gui.start import start

    for path in files:
        if not path.is_file():
            raise UserError(f"{path} is neither a file nor a command. See workbench --help.")
    sys.exit(start(list(files), example=example))


def _answers_to(question: Any) -> str:
    if question.words:
        return (
            f'--answer "{question.topic}={"<".join(question.words)}", with the words in your order'
        )
    if question.topic == "unlisted":
        return "--unlisted-different"
    return " or ".join(
        f"--answer {question.topic}={answer} ({text[0].lower()}{text[1:]})"
        for answer, text in question.options.items()
    )


def _plain_lr_instead(error: UserError) -> str:
    if not error.instead:
        return ""
    from workbench.study.methods.registry import METHODS

    method = METHODS[error.instead]
    return (
        f"The case's scores do support the plain {method.kind} LR: use --method "
        f"{method.option or method.key} --basis plain."
    )


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    # The matrices here are small, and idle BLAS threads spin on cores that the window needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    has_console = prepare_streams()
    is_command = bool(arguments) and arguments[0] in (*_COMMANDS, "-h", "--help", "--version")
    try:
        # Expanding wildcards on Windows would turn --highlight "S*" into file names.
        with writing_results():
            (commands if is_command else window).main(
                arguments, "workbench", windows_expand_args=False
            )
    except UserError as error:
        option = (
            _answers_to(error)
            if error.setting == "answer"
            else _OPTIONS_THAT_SETTLE.get(error.setting)
        )
        remedies = [f"Use {option}." if option else "", _plain_lr_instead(error)]
        click.echo(" ".join(filter(None, [f"Error: {error}", *remedies])), err=True)
        if not has_console and not is_command:
            show_in_a_box(str(error))
        sys.exit(2)
