"""What this computer remembers of its lab and its user, from one study to the next."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QSettings, QSize, Qt
from PySide6.QtGui import QImageReader, QImageWriter

from workbench.core.errors import UserError
from workbench.scores.tables.files import InputFile
from workbench.study.model.study import Letterhead, Study
from workbench.study.storage.document import login_name

_LARGEST_LOGO = QSize(900, 300)
_LOGO_NAME = "logo.png"


def user_name() -> str:
    return str(QSettings().value("lab/user", "")) or login_name()


def letterhead() -> Letterhead:
    settings = QSettings()
    logo = settings.value("lab/logo")
    return Letterhead(
        lab=str(settings.value("lab/name", "")),
        logo=InputFile.of(_LOGO_NAME, bytes(logo.data()))
        if isinstance(logo, QByteArray) and logo.size()
        else None,
        paper="Letter" if settings.value("lab/paper") == "Letter" else "A4",
    )


def remember(user: str, head: Letterhead) -> None:
    settings = QSettings()
    settings.setValue("lab/user", user)
    settings.setValue("lab/name", head.lab)
    settings.setValue("lab/logo", QByteArray(head.logo.data if head.logo else b""))
    settings.setValue("lab/paper", head.paper)


def with_letterhead(study: Study) -> Study:
    """Give a study this computer's letterhead, unless it has one of its own."""
    return replace(study, letterhead=letterhead()) if study.letterhead == Letterhead() else study


def read_logo(path: Path) -> InputFile:
    """Make a small PNG of any picture, since both kinds of report can show that."""
    reader = QImageReader(str(path))
    reader.setAutoTransform(True)
    image = reader.read()
    if image.isNull():
        raise UserError(f"{path.name} cannot be read as a picture. Choose a PNG or JPEG file.")
    image = image.scaled(
        image.size().boundedTo(_LARGEST_LOGO),
        Qt.AspectRatioMode.KeepAspectRatio,
        Qt.TransformationMode.SmoothTransformation,
    )
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return InputFile.of(_LOGO_NAME, bytes(buffer.data().data()))
