"""How names are written. A report can hide them, because all wording says which they are."""

from collections.abc import Callable, Sequence


class Names:
    """Writes everything as it is."""

    def name(self, name: str) -> str:
        """Write the name of a speaker or a recording."""
        return name

    def values(self, column: str, values: Sequence[str]) -> str | None:
        """Join alternative values of a column of the recordings table. None if they are hidden."""
        return " or ".join(values)

    def words(self, text: str, where: str = "") -> str:
        """Write what a person typed. `where` tells them which of their texts it is."""
        return text

    def older_entry(self, text: str) -> str:
        """Write a sentence from the history of an older file, which did not mark its names."""
        return text

    def case(self, name: str) -> str:
        """A case may be called after a person."""
        return self.words(name, "Name of the case")

    def quoted(self, name: str) -> str:
        return f"“{self.name(name)}”"


AS_THEY_ARE = Names()
HIDDEN = "(values not printed)"
Wording = Callable[[Names], str]
