"""The formant settings that a case's recordings, its foils and its validation set take."""

from workbench.audio.phonetics.analysis import Analysis
from workbench.scores.doubts.spellings import sex_named
from workbench.scores.vocabulary import gives_sex
from workbench.study.casework.case_recordings import describe
from workbench.study.data.dataset import dataset_of
from workbench.study.model.audio import BAND
from workbench.study.model.case import Case, CaseRecording
from workbench.study.model.study import Study


def analysis_of(study: Study, case: Case, name: str) -> Analysis:
    """Return what the study knows of one recording, of the case's or of the lab's."""
    dataset = dataset_of(study)
    values = describe(dataset, case, case.recording(name) or CaseRecording(name)).values
    columns = dataset.catalogue.columns
    sexes = (sex_named(values[one], columns[one].values) for one in filter(gives_sex, columns))
    is_narrow = values[BAND] == "narrow" if values.get(BAND) else None
    return Analysis(next(filter(None, sexes), None), is_narrow, case.ceiling)


def analysis_of_pair(study: Study, case: Case, questioned: str, known: str) -> Analysis:
    """A band stays open only while neither recording is known to be narrow."""
    of_questioned, of_known = (analysis_of(study, case, name) for name in (questioned, known))
    return of_known.against(of_questioned) if of_questioned.is_narrow else of_known
