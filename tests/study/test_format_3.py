"""A study that release 3.0.0 wrote, with the fingerprint and LRs that it gave it.

It has exhibits with marks, a neural and a formant system on copies, a changed recipe and ceiling, a
listening test, responses and reviews. Its data are made up. It is never written anew: a test that
fails here means that a lab's stored study has broken.
"""

import json

from tests.study.test_format_2 import FIXTURES, stored_lrs
from workbench.audio.recipes.profiles import read_profiles
from workbench.report.case.report import case_report
from workbench.study.storage import file
from workbench.study.storage.verify import verify

RELEASED = json.loads((FIXTURES / "format-3.json").read_bytes())


def test_it_opens_whole_and_verifies_with_neither_sound_nor_network(tmp_path):
    document = file.open_study(FIXTURES / "format-3-sound.fvw")
    file.save(document, tmp_path / "again.fvw")
    for opened in (document, file.open_study(tmp_path / "again.fvw")):
        assert (opened.fingerprint, opened.alterations()) == (RELEASED["fingerprint"], [])
        assert stored_lrs(opened) == RELEASED["lrs"]
        assert [entry.user for entry in opened.sign_offs()] == ["Second reviewer"]
    verification = verify(tmp_path / "again.fvw")
    assert verification.differences == ()
    assert [one.lr for one in verification.confirmed] == list(RELEASED["lrs"].values())
    assert len(document.listening_tests[0].listeners[0].answers) == 8
    assert read_profiles(document.case.copies.profiles)[0].analysis.ceiling == 3750
    assert not case_report(document, document.case).is_draft
