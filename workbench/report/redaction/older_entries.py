"""Finding the names in the history of formats 1 and 2, whose entries are sentences. Frozen."""

import re

from workbench.core.name_marking import HIDDEN, Names
from workbench.report.redaction.identities import Identities, without_folders
from workbench.scores.catalogue import SPEAKER
from workbench.study.history.older_entry import TYPED_VALUES

_QUOTED_OR_WORD = re.compile(r"“[^”]*”|[^\s“”(),;]+")
_EXCLUSION = re.compile(r"(.*?Exclude the \w+ “[^”]*” from .*?: )(.*)", re.DOTALL)
_AFTER_CRITERIA = r"; known: |; foils: |; with(?:out)? “|; \d+ drawn|; study |\) and without"
_NAMES_FILES = re.compile(" (from|in|table) ")
_RENAMING = re.compile("(Undo: |Redo: )?Rename ")


def reason_in(text: str) -> str:
    """Return the examiner's own words at the end of an exclusion."""
    exclusion = _EXCLUSION.fullmatch(text)
    return exclusion[2] if exclusion else ""


def without_names(text: str, names: Names, known: Identities, *, keeps_values: bool) -> str:
    if _RENAMING.match(text):
        return names.words(text)
    reason = reason_in(text)
    text = text.removesuffix(reason)
    if not keeps_values:
        text, reason = (_without_values(part, known.safe_columns) for part in (text, reason))
    text = _with_names_replaced(text, names, known)
    for case in known.former_cases:
        text = text.replace(case, names.case(case))
    if _NAMES_FILES.search(text) and not reason:
        text = re.sub(r"\S+\.\w+", lambda file: names.words(file[0]), text)
    return text + names.words(reason)


def _with_names_replaced(text: str, names: Names, known: Identities) -> str:
    """Any name that could be taken for a word stands in quotation marks."""
    for name in known.of_this_case:
        if name != without_folders(name):
            text = text.replace(name, names.name(name))

    def replaced(word: re.Match[str]) -> str:
        is_quoted = word[0].startswith("“")
        name = word[0][1:-1] if is_quoted else word[0].rstrip(".:")
        is_distinctive = not name.isalpha() and any(map(str.isalpha, name))
        is_name = (is_quoted or is_distinctive) and name in known.by_name
        return word[0].replace(name, names.name(name)) if is_name else word[0]

    return _QUOTED_OR_WORD.sub(replaced, text)


def _without_values(text: str, safe_columns: list[str]) -> str:
    """Hide typed values and those of criteria, unless their column is known to name nobody."""
    safe = "|".join(map(re.escape, [SPEAKER, *safe_columns]))

    def safe_only(typed: re.Match[str]) -> str:
        items = re.findall(r"speaker “[^”]*”|[^, ][^,]*", typed[0])
        kept = [item for item in items if re.match(f"(?:{safe}) ", item)]
        return ", ".join(kept + ["other values not printed"] * (len(kept) < len(items)))

    text = TYPED_VALUES.sub(safe_only, text)
    ending = re.compile(rf"{_AFTER_CRITERIA}|, (?:{safe}) (?:=|≥|≤|from) |$")
    pieces, done = [], 0
    for sign in re.finditer(" = ", text):
        is_safe = re.search(rf"(?:^|[:,] |to |has )(?:{safe})$", text[: sign.start()])
        if sign.start() >= done and not is_safe:
            end = ending.search(text, sign.end())
            assert end
            pieces += [text[done : sign.end()], HIDDEN]
            done = end.start()
    return "".join(pieces) + text[done:]
