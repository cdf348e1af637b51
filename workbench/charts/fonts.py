"""Fonts for names in any script."""

from contextlib import suppress

from workbench.core.wording import quoted

OWN_FONT = "DejaVu Sans"


def fonts_for(text: str) -> tuple[list[str], str]:
    """Return the font families that the text needs, and the characters that no font here has."""
    from matplotlib import font_manager

    def lacking_in(path: str, characters: set[str]) -> set[str]:
        font = font_manager.get_font(path)
        return {one for one in characters if not font.get_char_index(ord(one))}

    families = [OWN_FONT]
    lacking = {
        one for one in set(text) if one.isprintable() and not one.isascii() and one != "\ufe0f"
    }
    lacking = lacking_in(font_manager.findfont(OWN_FONT), lacking) if lacking else lacking
    # matplotlib's own list of fonts is made once, and misses any that was installed since.
    for path in sorted(font_manager.findSystemFonts()) if lacking else ():
        with suppress(OSError, RuntimeError, NotImplementedError):
            if (rest := lacking_in(path, lacking)) != lacking:
                font_manager.fontManager.addfont(path)
                families.append(font_manager.get_font(path).family_name)
                lacking = rest
        if not lacking:
            break
    return families, "".join(sorted(lacking))


def font_warning(text: str) -> str:
    """Say which characters will print as boxes, if any will."""
    if lacking := fonts_for(text)[1]:
        return (
            f"No font on this computer has {quoted(lacking[:12])}, so those characters print as "
            "boxes. Install a font for that script, such as a Noto font, and write the file again."
        )
    return ""
