"""The methods that the lab validated and chose, and the one that its new cases get."""

from dataclasses import replace

from workbench.study.methods.lineup import LINEUP
from workbench.study.methods.registry import method_of
from workbench.study.model.case import Case
from workbench.study.model.choices import DEFAULT_BASIS, Output
from workbench.study.model.study import Study


def chosen_for_cases(study: Study) -> list[Output]:
    """List the lab's chosen methods that can answer a case."""
    return [output for output in study.validation.methods if method_of(output).answer]


def lab_default(study: Study) -> Output | None:
    """A study from before labs named a default gets the cautious line-up if that was chosen."""
    chosen = chosen_for_cases(study)
    if study.validation.default_method in chosen:
        return study.validation.default_method
    usual = (LINEUP.key, DEFAULT_BASIS)
    return min(chosen, key=lambda one: (one.method, one.basis) != usual, default=None)


def with_lab_default(study: Study, case: Case) -> Case:
    if output := lab_default(study):
        basis = output.basis if method_of(output).has_bases else case.basis
        return replace(case, system=output.systems[0], method=output.method, basis=basis)
    return case
