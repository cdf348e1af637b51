"""The top of page 1: whose voices were compared, and the LRs."""

from collections.abc import Iterator

from workbench.core.errors import Undefined
from workbench.report.blocks import Block, Paragraph, Subheading, Table
from workbench.report.statement.writing import Writing
from workbench.study.model.verbal import words_on
from workbench.study.storage.checked_cells import CheckedCell

_MOST_SPELT_OUT = 4
_MOST_COLUMNS = 6
_MOST_ROWS_ON_PAGE_ONE = 10
_WHY_NO_LR = {"case_scores": "lacks_scores", "to_run": "lacks_scores", "conditions": "lacks_tests"}


def opening(writing: Writing) -> Iterator[Block]:
    material, words = writing.material, writing.words
    speakers = list(
        dict.fromkeys(
            material.speaker(block) or words("opening.speaker_in", known=writing.block(block))
            for block in material.suspects
        )
    )
    if len(speakers) > 1:
        about = words("opening.several", suspects=words.listed(speakers))
    elif material.is_grid:
        about = words("opening.one_suspect", suspect=speakers[0])
    else:
        questioned, known = (
            words.listed(map(writing.recording, block.names))
            for block in (*material.questioned, *material.suspects)
        )
        name = "opening.one" if material.speaker(material.suspects[0]) else "opening.one_unnamed"
        about = words(name, questioned=questioned, suspect=speakers[0], known=known)
    sentences = [about, words("opening.weighs")]
    if left_out := material.comparisons_left_out:
        sentences.append(words("opening.others_left_out", count=words.count(left_out)))
    yield Paragraph(" ".join(sentences))


def may_fill_page_one(writing: Writing) -> bool:
    material = writing.material
    tables = len(range(0, len(material.suspects), _MOST_COLUMNS))
    return tables * (len(material.questioned) + 2) > _MOST_ROWS_ON_PAGE_ONE


def results(writing: Writing) -> Iterator[Block]:
    material, words = writing.material, writing.words
    notes: list[str] = []
    yield Subheading(words("results.heading"))
    if len(material.checked_cells) <= _MOST_SPELT_OUT:
        yield _row_for_each(writing)
    else:
        yield from _matrix(writing)
        notes += _key_to_the_matrix(writing)
    if len(material.results) > 1:
        notes.append(words("results.not_to_be_multiplied"))
    if notes:
        yield Paragraph(" ".join(notes))


def _lr(writing: Writing, checked: CheckedCell) -> str:
    return writing.words("results.none") if checked.lr is None else writing.words.lr(checked.lr)


def _letters(writing: Writing, checked: CheckedCell) -> str:
    return ", ".join(writing.material.letters[check.id] for check in checked.attention)


def _row_for_each(writing: Writing) -> Table:
    material = writing.material
    columns = 5 if material.letters else 4
    titles = ("questioned", "suspect", "lr", "meaning", "warnings")[:columns]
    rows = tuple(
        (
            writing.block(checked.cell.questioned),
            writing.suspect(checked.cell.suspect),
            _lr(writing, checked),
            _meaning(writing, checked),
            _letters(writing, checked),
        )[:columns]
        for checked in material.checked_cells
    )
    return Table(
        tuple(writing.words(f"results.{title}") for title in titles),
        rows,
        (1.7, 1.6, 0.8, 3.3, 0.85)[:columns],
        strong=(2,),
    )


def _meaning(writing: Writing, checked: CheckedCell) -> str:
    words, result = writing.words, checked.result
    if isinstance(result, Undefined):
        why = [_WHY_NO_LR[result.setting]] if result.setting in _WHY_NO_LR else []
        return " ".join(words(f"results.{name}") for name in ("no_lr", *why, "see_annex"))
    factor = words.figures(max(result.lr, 1 / result.lr))
    if "1" in (factor, words.lr(result.lr)):
        return words("results.neither")
    meaning = words("results.same" if result.lr > 1 else "results.different", factor=factor)
    if scale := writing.material.study.verbal_scale:
        in_words = words_on(scale, result.lr)
        meaning += " " + words("results.on_the_scale", scale=scale.name, words=in_words)
    return meaning


def _matrix(writing: Writing) -> Iterator[Table]:
    material, texts = writing.material, {}
    for checked in material.checked_cells:
        letters = f"\n{_letters(writing, checked)}" if checked.attention else ""
        texts[checked.cell.questioned, checked.cell.suspect] = _lr(writing, checked) + letters
    for first in range(0, len(material.suspects), _MOST_COLUMNS):
        suspects = material.suspects[first : first + _MOST_COLUMNS]
        yield Table(
            (writing.words("results.questioned"), *map(writing.suspect, suspects)),
            tuple(
                (writing.block(block), *(texts[block, suspect] for suspect in suspects))
                for block in material.questioned
            ),
            (1.2, *[1.0] * len(suspects)),
            small=True,
            strong=tuple(range(1, len(suspects) + 1)),
        )


def _key_to_the_matrix(writing: Writing) -> Iterator[str]:
    material, words = writing.material, writing.words
    if material.results:
        yield words("results.how_to_read")
    if len(material.results) < len(material.checked_cells):
        yield words("results.some_have_none")
    if material.results and (scale := material.study.verbal_scale):
        bands = (
            words("results.band", start=words.number(f"{start:,.10g}"), words=in_words)
            for start, in_words in scale.bands
        )
        yield words("results.whole_scale", scale=scale.name, bands="; ".join(bands))
