"""One value under several spellings, which would split the cohort."""

from collections import Counter
from collections.abc import Collection, Mapping
from difflib import SequenceMatcher
from typing import Literal

from workbench.core.wording import listed, quoted
from workbench.scores.doubts.questions import MUST_BE_ASKED, Doubt, Option
from workbench.scores.tables.text import fold
from workbench.scores.vocabulary import header_word, is_matched_header, is_missing, is_sex_header

Sex = Literal["male", "female"]
_SEXES: dict[Sex, str] = {
    "male": (
        "m male man men mann männlich maennlich mannelijk masculin masculine masculino homme "
        "herr mr "
        "hombre maschio uomo мужской муж м"
    ),
    "female": (
        "f w v ms mrs female woman women frau weiblich vrouw vrouwelijk féminin feminin feminine "
        "femenino feminino femme mujer femmina donna женский жен ж"
    ),
}
_OTHER_SEXES = "other diverse divers d x nonbinary child"
_SYNONYMS = (
    "tel telephone phone telefon telefoon téléphone",
    "mic microphone mikrofon microfoon",
    "en eng english",
    "de ger german deutsch",
    "nl dutch nederlands",
    "fr french français",
)
_DITTO_MARKS = ('"', "''", "〃", "“", "”", "„", "do.", "ditto", "dito")
_MOST_VALUES = 50
_ALIKE = 0.85


def sex_named(value: str, among: Collection[str] = ()) -> Sex | None:
    """Read a word for a sex. `among` are the other values of its column."""
    word = header_word(value)
    if word in ("h", "m") and _is_spanish(among):
        return "male" if word == "h" else "female"
    return next((sex for sex, words in _SEXES.items() if word in words.split()), None)


def _is_spanish(values: Collection[str]) -> bool:
    """There, H and M are hombre and mujer."""
    return bool({"h", "hombre", "mujer"} & set(map(fold, values)))


def sex_spellings(columns: Mapping[str, list[str]]) -> Doubt | None:
    """Words for male and female need no asking."""
    merges = []
    for column, values in columns.items():
        for sex, words in _SEXES.items() if is_sex_header(column) else ():
            spellings = [
                value for value in _spellings(values) if header_word(value) in words.split()
            ]
            if len(spellings) > 1 and not _is_spanish(values):
                merges += [text for value in spellings for text in (column, fold(value), sex)]
    if not merges:
        return None
    return Doubt(
        "one sex has several spellings, which splits the foils.",
        "",
        {"merge": Option("", tuple(merges))},
    )


def other_spellings(columns: Mapping[str, list[str]]) -> Doubt | None:
    merges, told = [], []
    for column, values in columns.items():
        spellings = _spellings(values) if is_matched_header(column) else []
        has_a_ditto = any(value in _DITTO_MARKS for value in spellings)
        if has_a_ditto or (is_sex_header(column) and _has_an_odd_sex(spellings)):
            return Doubt(
                f"{column} has values that may mean the same, which splits the foils.",
                f"{column} has the values {listed(list(map(quoted, spellings)), 8)}. If some "
                "mean the same, spell them alike in the table.",
                {"keep": Option("They all differ"), **MUST_BE_ASKED},
            )
        if is_sex_header(column):
            continue
        for at, value in enumerate(spellings[:_MOST_VALUES]):
            if commoner := next((one for one in spellings[:at] if _may_be_one(one, value)), None):
                merges += [column, fold(value), commoner]
                told.append(f"{quoted(value)} and {quoted(commoner)} in {column}")
    if not merges:
        return None
    return Doubt(
        "one condition may have several spellings, which splits the foils.",
        f"do {listed(told, 8)} mean the same? Foils are matched on these values.",
        {"merge": Option("They mean the same", tuple(merges)), "keep": Option("They differ")},
    )


def _has_an_odd_sex(spellings: list[str]) -> bool:
    """Two values are fine if both are words for a sex, or if neither is, as with codes."""
    words = [word for word in map(header_word, spellings) if word not in _OTHER_SEXES.split()]
    known = {"h", *" ".join(_SEXES.values()).split()}
    return len(words) > 2 or len({word in known for word in words}) > 1


def _spellings(values: list[str]) -> list[str]:
    """List one spelling of each folded value, the commonest first."""
    first_spelling: dict[str, str] = {}
    for value, _ in Counter(
        value for value in values if value and not is_missing(value)
    ).most_common():
        first_spelling.setdefault(fold(value), value)
    return list(first_spelling.values())


def _may_be_one(one: str, other: str) -> bool:
    short, long = sorted(map(header_word, (one, other)), key=len)
    if short == long or any({short, long} <= set(words.split()) for words in _SYNONYMS):
        return short.isalpha() or one.replace(" ", "") == other.replace(" ", "")
    if not (one.rstrip(".").isalpha() and other.rstrip(".").isalpha()):
        return False
    return (len(short) >= 3 and long.startswith(short)) or SequenceMatcher(
        None, short, long
    ).ratio() >= _ALIKE


def respelt(columns: Mapping[str, list[str]], merges: tuple[str, ...]) -> dict[str, list[str]]:
    """`merges` holds a column, a folded value and its new spelling, again and again."""
    merged = dict(columns)
    for column, old, new in zip(merges[::3], merges[1::3], merges[2::3], strict=True):
        if column in merged:
            merged[column] = [new if fold(value) == old else value for value in merged[column]]
    return merged
