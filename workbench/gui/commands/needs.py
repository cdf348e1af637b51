"""What a command may need before it can run."""

from workbench.gui.session import Session


def has_content(session: Session) -> bool:
    return session.has_content


def has_scores(session: Session) -> bool:
    return bool(session.study.systems)


def has_case(session: Session) -> bool:
    """A case is of no use without the lab's scores."""
    return has_scores(session) and session.case is not None


def has_lab_sound(session: Session) -> bool:
    return bool(session.study.audio)


def has_model(session: Session) -> bool:
    return any(system.model for system in session.study.systems)


def has_exhibits(session: Session) -> bool:
    return bool(session.case and session.case.exhibits)


def can_be_scored(session: Session) -> bool:
    """Without a model, exhibits are only measured."""
    return has_model(session) or has_exhibits(session)


def can_play(session: Session) -> bool:
    return can_listen(session) or has_exhibits(session)


def can_listen(session: Session) -> bool:
    """What is heard is a scored pair, of the lab's or of the case's."""
    has_case_sound = bool(session.case and session.case.audio)
    return has_scores(session) and (has_lab_sound(session) or has_case_sound)


def can_undo(session: Session) -> bool:
    return session.undo_stack.canUndo()


def can_redo(session: Session) -> bool:
    return session.undo_stack.canRedo()


def may_edit(session: Session) -> bool:
    return session.review is None


def in_review(session: Session) -> bool:
    return session.review is not None


def is_verified(session: Session) -> bool:
    return session.review is not None and not session.review.differences
