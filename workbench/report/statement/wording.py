"""A language's wording file: reading it, checking it, and writing numbers its way."""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import Any

from workbench.core.errors import InputError
from workbench.core.shipped import shipped
from workbench.core.wording import listed, lr_text, percent, quoted, two_figures
from workbench.scores.tables.files import InputFile
from workbench.study.model.study import Letterhead

LANGUAGES = {"en": "English", "de": "German", "nl": "Dutch"}
_FIELD = re.compile(r"\{(\w+)\}")
_MAY_BE_BLANK = "numbers.thousands_mark"


@dataclass(frozen=True)
class Words:
    """`texts` go by their dotted names, such as `page.title`."""

    texts: dict[str, str]

    @property
    def language(self) -> str:
        return self.texts["language"]

    def __call__(self, name: str, /, **fields: str) -> str:
        """Fill in a text. That takes one pass, so nothing in a field's value is read again."""
        return _FIELD.sub(lambda field: fields[field[1]], self.texts[name])

    def __contains__(self, name: str) -> bool:
        return name in self.texts

    def fields_of(self, name: str) -> set[str]:
        return set(_FIELD.findall(self.texts[name]))

    def number(self, english: str) -> str:
        marks = {".": self("numbers.decimal_mark"), ",": self("numbers.thousands_mark")}
        return english.translate(str.maketrans(marks))

    def count(self, count: float) -> str:
        return self.number(f"{count:,.0f}")

    def figures(self, value: float) -> str:
        text = two_figures(value)
        return "1" if text == "1.0" else self.number(text)

    def lr(self, lr: float) -> str:
        return "1" if two_figures(lr) == "1.0" else self.number(lr_text(lr))

    def percent(self, share: float, decimals: int = 0) -> str:
        return self("numbers.percent", number=self.number(percent(share, decimals)[:-1]))

    def span(self, values: Iterable[float], written: Callable[[float], str]) -> str:
        """Write the least and the greatest, or just one if they are written alike."""
        ordered = sorted(values)
        low, high = written(ordered[0]), written(ordered[-1])
        return low if low == high else self("numbers.range", low=low, high=high)

    def listed(self, items: Iterable[str]) -> str:
        *others, last = items
        if not others:
            return last
        return self("numbers.last_of_a_list", others=", ".join(others), last=last)

    def date(self, day: date) -> str:
        month = self("numbers.months").split(",")[day.month - 1].strip()
        return self("numbers.date", day=str(day.day), month=month, year=str(day.year))


def shipped_wording(language: str) -> InputFile:
    return InputFile.read(shipped(f"resources/wording/{language}.toml"))


def words_for(language: str, letterhead: Letterhead) -> Words:
    """Take the lab's own file for this language, if it has one.

    It was whole when it was loaded. A text that has since been added, or given other fields, is
    the program's own, so that a signed study still gets its statement.
    """
    words = checked_words(shipped_wording(language))
    for file in letterhead.wordings:
        if language_of(file) == language:
            own = Words(_texts_in(file))
            fitting = {
                name: text
                for name, text in own.texts.items()
                if name in words and own.fields_of(name) == words.fields_of(name)
            }
            return Words(words.texts | fitting)
    return words


def language_of(file: InputFile) -> str:
    return str(_texts_in(file).get("language"))


def checked_words(file: InputFile) -> Words:
    """A text that lacked a field could leave a number or a warning out of a statement."""
    words, english = Words(_texts_in(file)), _english()
    if problems := list(_problems(words, english)):
        raise InputError(
            f"{file.name} cannot be used for the statement: {listed(problems, 8)}.",
            advice="Compare it with a fresh copy of the program's wording file.",
        )
    return words


@cache
def _english() -> Words:
    return Words(_texts_in(shipped_wording("en")))


def _problems(words: Words, english: Words) -> Iterator[str]:
    yield from (f"{quoted(name)} is missing" for name in english.texts if name not in words)
    for name, text in words.texts.items():
        if name not in english:
            yield f"{quoted(name)} is unknown"
        elif not isinstance(text, str) or not (text.strip() or name == _MAY_BE_BLANK):
            yield f"{quoted(name)} needs a text in quotation marks"
        elif name == "language" and text not in LANGUAGES:
            yield f"{quoted(name)} must be one of {', '.join(LANGUAGES)}"
        elif name == "numbers.months" and text.count(",") != 11:
            yield f"{quoted(name)} needs twelve names, with commas between"
        elif name == "numbers.decimal_mark" and text == words.texts.get(_MAY_BE_BLANK):
            yield f"{quoted(name)} is the same as {quoted(_MAY_BE_BLANK)}"
        else:
            given, needed = words.fields_of(name), english.fields_of(name)
            for field in sorted(needed - given):
                yield f"{quoted(name)} lacks the field {{{field}}}"
            for field in sorted(given - needed):
                yield f"{quoted(name)} has the unknown field {{{field}}}"


def _texts_in(file: InputFile) -> dict[str, Any]:
    try:
        content = tomllib.loads(file.data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise InputError(f"{file.name} is not UTF-8 text.", advice="Save it as UTF-8.") from error
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            f"{file.name} cannot be read as a wording file: {error}.",
            advice='Each line has the form name = "text". Inside a text, write \\" for a '
            "straight quotation mark, and \\\\ for a backslash.",
        ) from error
    texts: dict[str, Any] = {}
    for section, entries in content.items():
        if isinstance(entries, dict):
            texts |= {f"{section}.{name}": text for name, text in entries.items()}
        else:
            texts[section] = entries
    return texts
