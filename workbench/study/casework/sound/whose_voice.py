"""No recording of a case is scored, and none gives an LR, until it is said whose voice counts."""

from collections.abc import Iterable

from workbench.core.errors import Undefined
from workbench.study.model.case import Case
from workbench.study.model.exhibit import Exhibit


def what_is_open(exhibit: Exhibit) -> tuple[str, str]:
    """Return what keeps an exhibit from being declared, to follow its name, and the remedy."""
    if exhibit.lacks_channel:
        return (
            f"has {exhibit.distinct_channels} channels, which may hold different speakers",
            "Listen, and choose the channel.",
        )
    if exhibit.contradicts_its_marks:
        return (
            "is declared to have one voice throughout, so its marks would not be used",
            "Choose a marked voice, or remove the marks.",
        )
    if exhibit.compared:
        return "has no mark where the chosen voice speaks alone", "Mark that voice."
    return (
        "has no voice chosen for the comparison",
        "Mark the voices and choose one, or declare that it has one voice throughout.",
    )


def require_declared(case: Case, names: Iterable[str]) -> None:
    for name in names:
        exhibit = case.exhibit(name)
        if not name and case.exhibits:
            raise Undefined(
                "The case needs a questioned recording and a suspect's.",
                "exhibits",
                "Give the exhibits their roles.",
            )
        if exhibit is None and case.audio.find(name):
            raise _refusal(
                name,
                "was linked by an earlier release, which did not ask whose voice is compared",
                "Say so in Exhibits, and score the case again. Any stored LR stays until then.",
            )
        if exhibit and not exhibit.is_declared:
            raise _refusal(name, *what_is_open(exhibit))


def require_prepared(cell: Case) -> None:
    """A case under earlier rules keeps the voices that it had, until it is computed again."""
    if cell.rules < 3:
        return
    names = cell.questioned.names + cell.suspect.names
    require_declared(cell, names)
    for exhibit in filter(None, map(cell.exhibit, names)):
        linked = cell.audio.find(exhibit.name)
        if linked is None or linked.speech_hash != exhibit.speech_hash:
            raise _refusal(
                exhibit.name, "is not measured and scored as it now stands", "", "unmeasured"
            )


def _refusal(name: str, state: str, advice: str, setting: str = "exhibits") -> Undefined:
    return Undefined(lambda names: f"{names.name(name)} {state}.", setting, advice)
