"""The parsed files of one open study."""

from dataclasses import replace

from workbench.core.memory import Memory
from workbench.scores.doubts.questions import Questions
from workbench.scores.embeddings.packing import overview
from workbench.scores.guesses import Guesses, present_guesses
from workbench.scores.recordings import Recordings, read_recordings
from workbench.scores.source import RecordingsSource, Source
from workbench.scores.tables.files import InputFile
from workbench.scores.tables.reader import TableReader
from workbench.scores.tables.table import Table


class ParsedFiles:
    """Parses each file once. What it parsed lasts for as long as a result uses it."""

    def __init__(self, guesses: Guesses | None = None) -> None:
        self.guesses = guesses or present_guesses()
        self.tables = TableReader(self.guesses.layout)
        self.score_tables = Memory(3, while_used=True)
        self._recordings = Memory(2, while_used=True)

    def may_ask(self, sources: tuple[Source, ...]) -> bool:
        """Only files that are being imported get questions. A stored study must open."""
        return self.guesses.asks and not all(source.is_settled for source in sources)

    def table(self, source: Source, file: InputFile | None = None) -> Table:
        """Return the table of the source's score file, or of another of its score files."""
        file = file or source.file
        if source.holds_embeddings:
            return overview(file)
        return self.tables.read(
            file, source.sheet, source.resolved_for(file).layout, encoding=source.encoding
        )

    def recordings_table(self, source: RecordingsSource) -> Table:
        return self.tables.read(
            source.file, source.sheet, source.layout, encoding=source.encoding, expect_header=True
        )

    def with_columns(self, source: RecordingsSource) -> RecordingsSource:
        """Fill in the layout, and the columns that the user has not chosen."""
        table = self.recordings_table(source)
        recording, speaker = source.recording_column, source.speaker_column
        if recording is None:
            recording, _ = self.guesses.recordings_columns(table)
        if speaker is None:
            _, speaker = self.guesses.recordings_columns(table)
        return replace(
            source, layout=table.layout, recording_column=recording, speaker_column=speaker
        )

    def recordings(self, source: RecordingsSource) -> Recordings:
        def read() -> Recordings:
            table = self.recordings_table(source)
            is_new = self.guesses.asks and source.layout != table.layout
            questions = Questions(
                table.name,
                source.answers,
                () if is_new else source.outcomes,
                is_new=is_new,
                of_table=True,
            )
            return read_recordings(table, self.with_columns(source), questions)

        recordings = self._recordings.recall(source, read)
        self._recordings.also_under(recordings.source, recordings)
        return recordings
