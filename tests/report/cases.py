"""Cases for the reports' tests, and ways to read a report."""

from dataclasses import replace

import docx
import pypdf

from tests.lab import edited
from workbench.audio.measures import Measures
from workbench.audio.notices import Original
from workbench.report.blocks import Figure
from workbench.report.output_formats import write_report
from workbench.study.casework.case_result import compute_grid
from workbench.study.casework.responses import with_responses
from workbench.study.model.audio import Audio, Linked
from workbench.study.model.exhibit import Exhibit, Voice
from workbench.study.model.study import SystemNote
from workbench.study.storage.checked_cells import check_cells, conclusions_asked, responses_asked

DETAILS = {
    "examiner": "Dr Examiner A",
    "instruction": "The prosecutor asks whether the caller is the woman who was interviewed.",
    "population": "Adult women from the north of the country, with no marked accent.",
    "representativeness": "They are women of that region, recorded by telephone and in a room.",
}


def all_computed(document):
    return document.with_grid(compute_grid(document.study, document.case))


def answered(document, response="I listened, and heard no cause.", conclusion="As in the table."):
    checked_cells = check_cells(document, document.case.cells())
    given = [replace(one, text=response) for one in responses_asked(checked_cells)]
    given += [replace(one, text=conclusion) for one in conclusions_asked(checked_cells)]
    return edited(document, responses=with_responses(document.case, given).responses)


def described(document, **details):
    notes = tuple(SystemNote(name, "4.1") for name in document.study.system_names)
    document = document.edited(replace(document.study, system_notes=notes))
    return edited(document, details=replace(document.case.details, **DETAILS | details))


def finished(document, **texts):
    return answered(described(document), **texts)


def with_exhibits(document):
    """Each questioned recording has 6.2 s of a marked caller, and each other one voice."""
    case, exhibits, linked = document.case, [], []
    questioned = {name for block in case.all_questioned for name in block.names}
    for number, recording in enumerate(case.every_recording(), start=1):
        exhibit = Exhibit(
            recording.name,
            f"{number:064x}",
            Original("pcm_alaw", 8000, 1, 90, 64_000),
            distinct_channels=1,
            has_one_voice=True,
            reference=f"Exhibit {number}",
            description="Police interview, recorded on 3 March",
        )
        if recording.name in questioned:
            exhibit = replace(
                exhibit,
                has_one_voice=False,
                voices=(Voice("Caller", ((1, 5), (8, 12.5))), Voice("Clerk", ((5, 8),))),
                compared="Caller",
                description="Telephone call to a bank",
                notes="Traffic throughout.",
            )
        measures = Measures(6.2 if exhibit.compared else 71, 20, 3400, 0, -20, -3)
        exhibits.append(exhibit)
        linked.append(
            Linked(exhibit.name, (exhibit.sha256,), measures, speech_hash=exhibit.speech_hash)
        )
    return edited(document, exhibits=tuple(exhibits), audio=Audio(tuple(linked)))


def printed(report):
    """Return every word of a report but those in its figures."""
    blocks = [one.caption if isinstance(one, Figure) else one for one in report.blocks]
    return str([report.front, *blocks])


def pages(report, path):
    """A Word file has no pages, and gives one text."""
    write_report(report, path)
    if path.suffix == ".pdf":
        return [" ".join(page.extract_text().split()) for page in pypdf.PdfReader(path).pages]
    return [" ".join(node.text or "" for node in docx.Document(path).element.xpath("//w:t"))]
