"""Finding names in what an examiner wrote, however they are spelt there."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

# Chinese, Japanese, Korean, Thai, Lao, Khmer and Burmese: a name may touch the next word.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_MARKS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963"
_WORD = re.compile(rf"[{_UNSPACED}]|(?:[^\W_{_UNSPACED}\u02b9-\u02bf]|[{_MARKS}])+")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_MOST_WORDS = 24
_LONGEST_ENDING = 2
_LONGEST_PLAIN_NUMBER = 4
_INTRODUCED = re.compile(r"(“|\b(speaker|foil|recording)s? )$", re.IGNORECASE)
_EVERYDAY = set(
    """am an as at be by do go he if in is it me my no of oh on or so to up us we and are art bill
    call can case day female foil for grant has her his long low male man mark max may min new not
    one phone recording room same she speaker suspect test the two van voice was who will woman
    young""".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Match:
    """A `doubtful` match may as well be an ordinary word or number."""

    start: int
    end: int
    name: str
    doubtful: bool


def _folded(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold().translate(_PLAIN_LETTERS))
    return re.sub("[\u0300-\u036f]", "", letters)


def _key(text: str) -> str:
    """Reduce a name to its letters and digits, without letter case or accents."""
    if text.isascii():
        return re.sub("[^a-z0-9]", "", text.lower())
    return "".join(map(_folded, _WORD.findall(text)))


def _parts(name: str) -> list[str]:
    """A surname alone gives a person away too."""
    words = re.split(r"[\s,_]+", name)
    parts = [part for word in words for part in {word, *word.split("-")}]
    return [part for part in parts if len(part) > 1 and not re.search(r"\d", part)]


class NameSearch:
    """Later names outrank earlier ones that are spelt alike, and whole names outrank parts."""

    def __init__(self, names: Sequence[str], of_people: Sequence[str]) -> None:
        self._names: dict[str, str] = {}
        for name in of_people:
            for part in _parts(name):
                if _key(part) not in _EVERYDAY or not part.islower():
                    self._add(part, name)
        for name in names:
            self._add(name, name)

    def _add(self, spelling: str, name: str) -> None:
        for variant in {spelling, spelling.casefold().translate(_SPELT_OUT)}:
            self._names[_key(variant)] = name

    def matches(self, text: str) -> Iterator[Match]:
        words = list(_WORD.finditer(text))
        folded, at = [_folded(word[0]) for word in words], 0
        while at < len(words):
            length, name = self._longest(folded[at : at + _MOST_WORDS], words[at][0])
            if name:
                start, end = words[at].start(), words[at + length - 1].end()
                yield Match(start, end, name, _is_doubtful(text, start, end))
            at += length

    def _longest(self, folded: list[str], first: str) -> tuple[int, str]:
        for length in range(len(folded), 0, -1):
            if name := self._names.get("".join(folded[:length])):
                return length, name
        # Many languages add an ending to a name.
        if first.istitle() and first.isalpha():
            for cut in range(1, _LONGEST_ENDING + 1):
                if (
                    len(stem := folded[0][:-cut]) > 4
                    and stem in self._names
                    and stem not in _EVERYDAY
                ):
                    return 1, self._names[stem]
        return 1, ""


def _is_doubtful(text: str, start: int, end: int) -> bool:
    matched_text, before = text[start:end], text[:start]
    key = _key(matched_text)
    if key.isdigit() or (len(key) == 1 and key.isascii()):
        is_introduced = bool(_INTRODUCED.search(before)) and not matched_text.islower()
        return len(key) <= _LONGEST_PLAIN_NUMBER and not is_introduced
    if before.endswith("“") or key not in _EVERYDAY:
        return False
    opens_a_sentence = not before.strip() or before.rstrip().endswith((".", "!", "?"))
    return matched_text.islower() or (opens_a_sentence and len(key) <= 3)
