"""Every event that a study file can hold."""

from workbench.study.history.events import (
    of_a_case,
    of_exhibits,
    of_listening_tests,
    of_the_lab,
    of_the_work,
)

AnyEvent = (
    of_the_lab.Started
    | of_the_lab.SystemAdded
    | of_the_lab.SystemRemoved
    | of_the_lab.SystemRenamed
    | of_the_lab.ScoresChanged
    | of_the_lab.TableChanged
    | of_the_lab.MatchedColumnsSet
    | of_the_lab.UnmatchedColumnsSet
    | of_the_lab.ConditionsSet
    | of_the_lab.PairsChosen
    | of_the_lab.ExclusionChanged
    | of_the_lab.FusionSet
    | of_the_lab.SoundLinked
    | of_the_lab.PointChanged
    | of_the_lab.CriteriaSet
    | of_the_lab.MethodsChosen
    | of_the_lab.VerbalScaleSet
    | of_the_lab.WordsEdited
    | of_the_lab.OtherwiseEdited
    | of_a_case.RecordingsSet
    | of_a_case.CaseRemoved
    | of_a_case.CaseRenamed
    | of_a_case.ScoresTyped
    | of_a_case.FoilsFiltered
    | of_a_case.FoilPicked
    | of_a_case.FoilsDrawn
    | of_a_case.MethodSet
    | of_a_case.LinkedSpeakersAccepted
    | of_a_case.RulesRenewed
    | of_a_case.DetailsEdited
    | of_a_case.Responded
    | of_exhibits.ExhibitChanged
    | of_exhibits.Marked
    | of_exhibits.VoiceChosen
    | of_exhibits.ExhibitDescribed
    | of_exhibits.ExhibitsMeasured
    | of_listening_tests.ListeningTestDrawn
    | of_listening_tests.ListenerBegan
    | of_listening_tests.ListenerFinished
    | of_exhibits.RecipeSet
    | of_exhibits.CopiesChosen
    | of_exhibits.CeilingSet
    | of_the_work.Computed
    | of_the_work.ValidationStored
    | of_the_work.ReportIssued
    | of_the_work.Listened
    | of_the_work.SignedOff
    | of_the_work.Returned
    | of_the_work.FoundAltered
)
