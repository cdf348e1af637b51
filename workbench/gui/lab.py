"""What this computer remembers of its lab and its user, from one study to the next."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QSettings, QSize, Qt
from PySide6.QtGui import QImageReader, QImageWriter

from workbench.core.errors import UserError
from workbench.report.statement.wording import LANGUAGES, checked_words, language_of
from workbench.scores.tables.files import InputFile
from workbench.study.model.study import Letterhead, Study
from workbench.study.storage.document import login_name

_LARGEST_LOGO = QSize(900, 300)
_LOGO_NAME = "logo.png"


def user_name() -> str:
    return str(QSettings().value("lab/user", "")) or login_name()


def language() -> str:
    """Return the language of the last statement that was written here."""
    remembered = str(QSettings().value("lab/language", ""))
    return remembered if remembered in LANGUAGES else "en"


def remember_language(language: str) -> None:
    QSettings().setValue("lab/language", language)


def _stored_file(key: str, name: str) -> InputFile | None:
    data = QSettings().value(key)
    has_data = isinstance(data, QByteArray) and data.size()
    return InputFile.of(name, bytes(data.data())) if has_data else None


def _wording_name(language: str) -> str:
    return f"wording-{language}.toml"


def letterhead() -> Letterhead:
    settings = QSettings()
    wordings = (_stored_file(f"lab/wording/{one}", _wording_name(one)) for one in LANGUAGES)
    return Letterhead(
        lab=str(settings.value("lab/name", "")),
        logo=_stored_file("lab/logo", _LOGO_NAME),
        paper="Letter" if settings.value("lab/paper") == "Letter" else "A4",
        declaration=str(settings.value("lab/declaration", "")),
        wordings=tuple(filter(None, wordings)),
    )


def remember(user: str, head: Letterhead) -> None:
    settings = QSettings()
    settings.setValue("lab/user", user)
    settings.setValue("lab/name", head.lab)
    settings.setValue("lab/logo", QByteArray(head.logo.data if head.logo else b""))
    settings.setValue("lab/paper", head.paper)
    settings.setValue("lab/declaration", head.declaration)
    settings.remove("lab/wording")
    for file in head.wordings:
        settings.setValue(f"lab/wording/{language_of(file)}", QByteArray(file.data))


def read_wording(path: Path) -> InputFile:
    file = InputFile.read(path)
    return InputFile.of(_wording_name(checked_words(file).language), file.data)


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
