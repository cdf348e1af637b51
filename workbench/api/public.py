"""The functions of `import workbench`. docs/python.md describes them."""

import os
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from workbench.api import dataframes, loading
from workbench.api.cases import CaseRequest, case_methods, computed_case, requested_case
from workbench.api.dataframes import Table
from workbench.api.import_choices import BACKENDS, FilterOptions, ImportOptions, split_of
from workbench.api.values import case_values, congruence_values, difference_values, row_values
from workbench.charts.chart import Chart
from workbench.charts.congruence import congruence_chart
from workbench.charts.lineup import lr_by_rank_chart
from workbench.charts.printing import as_figure
from workbench.charts.validation import PLOTS
from workbench.core.errors import UserError
from workbench.core.progress import silent
from workbench.core.wording import listed, quoted
from workbench.scores.source import SCALE_NAMES
from workbench.study.casework.checks.listing import run_checks
from workbench.study.casework.lineup_facts import lineups_of
from workbench.study.data.dataset import dataset_of
from workbench.study.data.pairs import pairs_summary
from workbench.study.data.scope import study_scope
from workbench.study.data.sets import system_metrics
from workbench.study.methods.linear import LINEAR
from workbench.study.methods.lineup import LINEUP
from workbench.study.methods.method import Method
from workbench.study.methods.registry import METHODS
from workbench.study.model.choices import AS_GIVEN, BASES, DEFAULT_BASIS, Basis, Criterion, as_given
from workbench.study.model.study import Study
from workbench.study.storage import file
from workbench.study.storage.document import Document
from workbench.study.validation import congruence as analysis
from workbench.study.validation.comparing import difference
from workbench.study.validation.validation_table import ValidationRow, validation_table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Name = str | int
Where = Mapping[str, object]


@dataclass(frozen=True, repr=False)
class Data:
    """Loaded scores, or an opened study. Printing it tells how each file was read."""

    _document: Document
    _import_options: ImportOptions
    _filters: FilterOptions

    @property
    def systems(self) -> list[str]:
        return list(self._document.study.system_names)

    @property
    def cases(self) -> list[str]:
        return [case.name for case in self._document.study.cases]

    def where(
        self,
        both: Where | None = None,
        *,
        questioned: Where | None = None,
        known: Where | None = None,
        match: bool = True,
        all_pairs: bool = False,
    ) -> "Data":
        """Keep some recordings. A column takes a value, a list of values or a tuple (low, high)."""
        further = FilterOptions(
            where=_criteria(both),
            questioned_where=_criteria(questioned),
            known_where=_criteria(known),
            no_match=not match,
            all_pairs=all_pairs,
        )
        return replace(self, _filters=self._filters.narrowed(further))

    def __repr__(self) -> str:
        tables = dataset_of(self._document.study).tables
        lines = [
            f"{system}: {line}"
            for system, of_system in tables.items()
            for table in of_system
            for line in table.summary()
        ]
        with suppress(UserError):  # the result that is asked for will say what is wrong
            lines += pairs_summary(study_scope(_study(self)))
        return "\n".join(lines)


@dataclass(frozen=True)
class Result:
    """`values` has the keys of the command's JSON, and each is an attribute too."""

    values: dict[str, Any]
    table: pd.DataFrame = field(repr=False)
    _chart: Callable[[], Chart] = field(repr=False)

    def __getattr__(self, name: str) -> Any:
        try:
            return self.__dict__["values"][name]
        except KeyError:
            raise AttributeError(name) from None

    def figure(self) -> "Figure":
        return as_figure(self._chart())


def load(
    *scores: Table | Mapping[str, Table],
    recordings: Table | None = None,
    key: Table | None = None,
    different: Table | None = None,
    columns: Mapping[str, str] | None = None,
    answers: Mapping[str, str] | None = None,
    **options: Any,
) -> Data:
    """Read files or DataFrames, each a system. A dictionary gives the systems their names."""
    lists = {"key": key, "different": different}
    options |= {
        name: dataframes.given_list(one, name) for name, one in lists.items() if one is not None
    }
    if recordings is not None:
        options["recordings"] = dataframes.given_recordings(recordings, "recordings")
    import_options = ImportOptions(
        column=tuple(f"{role}={title}" for role, title in (columns or {}).items()),
        answer=tuple((answers or {}).items()),
        **options,
    )
    if import_options.scale not in (None, *SCALE_NAMES):
        raise UserError(f"The scale must be one of {listed(list(SCALE_NAMES))}.")
    if import_options.backend not in (None, *BACKENDS):
        raise UserError(f"The backend must be one of {listed(list(BACKENDS))}.")
    named = [
        pair
        for one in scores
        for pair in (one.items() if isinstance(one, Mapping) else [("", one)])
    ]
    document = loading.load(
        [dataframes.given_scores(table, name, import_options) for name, table in named],
        import_options,
        FilterOptions(),
    )
    loading.announce(document.study)
    return Data(document, import_options, FilterOptions())


def open_study(path: str | os.PathLike) -> Data:
    """Open a study file. Nothing here changes it."""
    return Data(file.open_study(Path(path)), ImportOptions(), FilterOptions())


def metrics(data: Data) -> pd.DataFrame:
    """Return a row for each system: its EER, Cllr min and, for LRs, its Cllr."""
    scope = study_scope(_study(data))
    rows = [asdict(system_metrics(scope, system)) for system in data.systems]
    return pd.DataFrame(rows, pd.Index(data.systems, name="system"))


def congruence(
    data: Data, x: str | None = None, y: str | None = None, *, highlight: str = ""
) -> Result:
    """Pair two systems' scores. The result's table has a row for each comparison."""
    axes = [as_given(system) for system in _two_systems(data, x, y)]
    agreement = analysis.congruence(
        analysis.pair(study_scope(_study(data)), *axes), highlight=highlight
    )
    points = agreement.pairing.points
    names = np.array(points.catalogue.names)
    table = pd.DataFrame(
        {"questioned": names[points.questioned], "known": names[points.known], "same": points.same}
    )
    table[[axis.system for axis in axes]] = points.values.T
    return Result(congruence_values(agreement, []), table, partial(congruence_chart, agreement))


def validate(
    data: Data, *, basis: Basis = DEFAULT_BASIS, by: str | None = None, variants: bool = False
) -> pd.DataFrame:
    """Return the validation table. A row that the data cannot support has a `reason`."""
    study, records = _study(data), []
    for row in _rows(study, basis, by, variants):
        record = row_values(study, row)
        del record["intervals"], record["criteria"]
        for metric in ("cllr", "eer"):
            record[f"{metric}_low"], record[f"{metric}_high"] = row.intervals.get(
                metric, (np.nan, np.nan)
            )
        records.append(record)
    return pd.DataFrame(records)


def validation_plot(
    data: Data,
    plot: str = "Tippett",
    *,
    method: str = "lineup",
    basis: Basis = DEFAULT_BASIS,
    by: str | None = None,
) -> "Figure":
    """Draw one method of every system. `plot` is a name from the window's list."""
    method = _one_of(method, METHODS)
    # Raw scores get a row only where no other method has one.
    others = [] if method == AS_GIVEN else [one for key, one in METHODS.items() if key != method]
    rows = [
        row
        for row in _rows(_study(data), basis, by, True, others)
        if row.output.method == method and (by or row.group is None)
    ]
    return as_figure(PLOTS[_one_of(plot, PLOTS)](rows))


def compare(
    data: Data,
    a: str | None = None,
    b: str | None = None,
    *,
    method: str = "lineup",
    basis: Basis = DEFAULT_BASIS,
) -> pd.Series:
    """Return B's Cllr minus A's, on the comparisons that both have."""
    chosen = METHODS[_one_of(method, (LINEUP.key, LINEAR.key))]
    outputs = [
        chosen.output((system,), _one_of(basis, BASES)) for system in _two_systems(data, a, b)
    ]
    return pd.Series(difference_values(difference(study_scope(_study(data)), *outputs)))


def likelihood_ratio(
    data: Data,
    questioned: Name | Sequence[Name] = (),
    suspect: Name | Sequence[Name] = (),
    *,
    case: Table | list[Table] | None = None,
    case_recordings: Table | None = None,
    suspect_speaker: Name | None = None,
    system: str | None = None,
    method: str | None = None,
    basis: Basis | None = None,
) -> Result:
    """Give a case's LR. The result's table has the checks. Lists of recordings form blocks."""
    files = [] if case is None else case if isinstance(case, list) else [case]
    request = CaseRequest(
        case=tuple(
            one if isinstance(one, str) else dataframes.given_scores(one, "", data._import_options)
            for one in files
        ),
        questioned=_names(questioned),
        suspect=_names(suspect),
        case_recordings=None
        if case_recordings is None
        else dataframes.given_recordings(case_recordings, "case"),
        suspect_speaker=None if suspect_speaker is None else _name(suspect_speaker),
        method=method
        and _one_of(
            METHODS[method].option or method if method in METHODS else method, case_methods()
        ),
        basis=basis and _one_of(basis, BASES),
    )
    filters = replace(data._filters, system=(_one_of(system, data.systems),) if system else ())
    study, requested = requested_case(data._document, request, data._import_options, filters)
    result = computed_case(study, requested, None, silent)
    values = case_values(
        result, run_checks(study, requested, result, data._document.past(requested))
    )

    def chart() -> Chart:
        return lr_by_rank_chart(
            lineups_of(result.reported) or [result.lineup()], result.lineup_method.name
        )

    return Result(values, pd.DataFrame(values["checks"]), chart)


def _name(name: object) -> str:
    """pandas makes floats of whole numbers in a column that has gaps."""
    return str(int(name) if isinstance(name, float) and name.is_integer() else name)


def _names(names: Any) -> tuple[str, ...]:
    return tuple(map(_name, names if pd.api.types.is_list_like(names) else [names]))


def _study(data: Data) -> Study:
    return loading.with_study_conditions(data._document.study, data._filters)


def _rows(
    study: Study, basis: Basis, by: str | None, variants: bool, leaving_out: Collection[Method] = ()
) -> list[ValidationRow]:
    return validation_table(
        study,
        study_scope(study),
        bases=(_one_of(basis, BASES),),
        variants=variants,
        leaving_out=leaving_out,
        split=split_of(by),
    )


def _one_of(value: Any, choices: Collection[str]) -> Any:
    if value not in choices:
        raise UserError(f"{quoted(str(value))} is not one of {listed(list(choices), 20)}.")
    return value


def _two_systems(data: Data, first: str | None, second: str | None) -> tuple[str, ...]:
    if first and second:
        return _one_of(first, data.systems), _one_of(second, data.systems)
    if first or second or len(data.systems) != 2:
        raise UserError(f"Name two of the systems: {listed(data.systems, 20)}.")
    return tuple(data.systems)


def _criteria(wanted: Where | None) -> tuple[Criterion, ...]:
    criteria = []
    for column, value in (wanted or {}).items():
        if not isinstance(value, tuple) and not _names(value):
            raise UserError(f"The list of values for {column} is empty.")
        if not isinstance(value, tuple):
            criteria.append(Criterion(column, _names(value)))
        elif len(value) != 2 or any(isinstance(end, str) for end in value):
            raise UserError(
                f"A tuple for {column} is a range (low, high). Give several values as a list."
            )
        else:
            criteria.append(Criterion(column, (), *value))
    return tuple(criteria)
