"""The manual's pages, and searching them."""

import re
from dataclasses import dataclass
from functools import cache

from workbench.core.shipped import shipped

_GLOSSARY = "glossary.md"


@dataclass(frozen=True)
class Section:
    """A heading of the file `page`, and the text up to the next heading."""

    page: str
    heading: str
    text: str

    @property
    def place(self) -> str:
        title = page_titles()[self.page]
        return title if title == self.heading else f"{title}: {self.heading}"


def markdown_of(page: str) -> str:
    return shipped(f"docs/{page}").read_text(encoding="utf-8")


@cache
def page_titles() -> dict[str, str]:
    """Return each file's title, in the order of the table of contents."""
    rows = re.findall(r"^\| \[(.+?)\]\((\w+\.md)\)", markdown_of("index.md"), re.MULTILINE)
    return {"index.md": "Contents"} | {page: title for title, page in rows}


def anchor_of(heading: str) -> str:
    """Name a heading as a link to it does on GitHub."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


@cache
def sections_of(page: str) -> list[Section]:
    parts: list[list[str]] = []
    is_code = False
    for line in markdown_of(page).splitlines():
        is_code ^= line.startswith("```")
        if line.startswith("#") and not is_code:
            parts.append([])
        parts[-1].append(line)
    return [
        Section(page, _as_read(heading.lstrip("# ")), _as_read(" ".join(lines)))
        for heading, *lines in parts
    ]


def _as_read(markdown: str) -> str:
    without_pictures = re.sub(r"!\[.*?\]\(.*?\)", "", markdown)
    return re.sub(r"\]\(.*?\)|[\[*`]", "", without_pictures)


def word_patterns(query: str) -> list[str]:
    """Each word matches the start of a word, and "lineup" finds "line-up"."""
    return [r"\b" + "-?".join(word) for word in re.findall(r"\w+", query)]


def search(query: str) -> list[Section]:
    """Return the sections that have every word, those with the words in their heading first."""
    words = [re.compile(pattern, re.IGNORECASE) for pattern in word_patterns(query)]

    def rank(section: Section) -> tuple[int, bool, int]:
        in_heading = sum(bool(word.search(section.heading)) for word in words)
        if in_heading == len(words):
            return -in_heading, section.page != _GLOSSARY, len(section.heading)
        return -in_heading, True, -min(len(word.findall(section.text)) for word in words)

    found = [
        section
        for page in page_titles()
        for section in sections_of(page)
        if words and all(word.search(f"{section.heading} {section.text}") for word in words)
    ]
    return sorted(found, key=rank)
