"""The words that labs use in headers and labels."""

import re
import unicodedata

from workbench.scores.source import Scale

QUESTIONED, KNOWN, SCORE, LABEL = "questioned", "known", "score", "label"
QUESTIONED_SPEAKER, KNOWN_SPEAKER = "questioned_speaker", "known_speaker"
LISTENER, JUDGEMENT, CONFIDENCE = "listener", "judgement", "confidence"
SPLIT, CONDITION, IGNORE, MATRIX = "split", "condition", "ignore", "matrix"

ROLE_NAMES = {
    QUESTIONED: "Questioned",
    KNOWN: "Known",
    SCORE: "Score",
    LABEL: "Label",
    QUESTIONED_SPEAKER: "Questioned speaker",
    KNOWN_SPEAKER: "Known speaker",
    SPLIT: "Splits into systems",
    LISTENER: "Listener",
    JUDGEMENT: "Judgement",
    CONFIDENCE: "Confidence",
    CONDITION: "Condition",
    IGNORE: "Ignore",
}


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


_SIDES = {
    QUESTIONED: _words(
        "questioned q test probe trace query unknown offender disputed com comparison segment seg"
    ),
    KNOWN: _words(
        "known k model ref reference enrol enroll enrolment enrollment suspect gallery bioref"
    ),
}
_NAME_ENDINGS = (
    "",
    *_words("file filename recording name id sample utt utterance segment path templateid"),
)
_SPEAKER_WORDS = _words(
    "speaker speakerid speakername spk spkid spkr subject subjectid talker person sprecher "
    "spreker locuteur"
)
_ROLE_WORDS = {
    SCORE: _words(
        "score scores sc rawscore similarity distance cosine lr llr loglr lnlr log10lr "
        "likelihoodratio loglikelihoodratio log10likelihoodratio"
    ),
    LABEL: _words(
        "label labels lab target targettype istarget truth groundtruth class key hypothesis "
        "same samespeaker issame trialtype ytrue"
    ),
    LISTENER: _words("listener listenerid participant rater vp versuchsperson hörer"),
    JUDGEMENT: _words("judgement judgment response answer antwort urteil"),
    CONFIDENCE: _words("confidence certainty sicherheit"),
    SPLIT: _words("system systemname"),
    IGNORE: _words("dec decision prediction index"),
}
_ROLE_OF = {word: role for role, words in _ROLE_WORDS.items() for word in words}
for _side, _speaker_role in ((QUESTIONED, QUESTIONED_SPEAKER), (KNOWN, KNOWN_SPEAKER)):
    for _word in _SIDES[_side]:
        for _endings, _role in ((_NAME_ENDINGS, _side), (_SPEAKER_WORDS, _speaker_role)):
            _ROLE_OF |= {_word + ending: _role for ending in _endings}
            _ROLE_OF |= {ending + _word: _role for ending in _endings}

# Best first: a file name joins to score files more often than an identifier does.
RECORDING_HEADERS = _words(
    "filename file recording recordingname audiofile audio wav path filepath datei dateiname "
    "aufnahme bestand fichier utterance utt segment sample segmentid uttid recordingid name id"
)
SPEAKER_HEADERS = _SPEAKER_WORDS
SIDE_HEADERS = _words("side chan channel")
SEX_HEADERS = _words("sex gender speakersex speakergender geschlecht geslacht sexe")
MATCHED_HEADERS = SEX_HEADERS + _words(
    "channel channeltype condition recordingcondition kanal language lang languageid sprache "
    "taal langue"
)
_MATCHED_WORD = re.compile("(?<![a-z])(sex|gender|lang)(?![a-z])|channel|language", re.IGNORECASE)
_SESSION = re.compile(
    "(recording|aufnahme|opname)?(sessions?|sitzungs?|sessie|s[eé]ance)(id|no|nr|number|nummer|name)?"
)
NOT_SCORES = re.compile(
    r"duration|length|seconds|speech|snr|^age|age$|time|date|^id$|^row|^rt(ms)?$|^unnamed|^$"
)
TOTALS = _words("total totals sum mean average target")
HOW_SURE = re.compile("sure|conf|certain|rating|sicher|zeker")

_SCALE_OF: dict[str, Scale] = {
    "lr": "lr",
    "likelihoodratio": "lr",
    "lnlr": "ln",
    "log10lr": "log10",
    "log10likelihoodratio": "log10",
}
SAME_LABELS = _words("target tgt same ss samespeaker genuine true yes 1")
DIFFERENT_LABELS = _words(
    "nontarget imp different ds differentspeaker differentspeakers impostor imposter false no 0 -1"
)


def header_word(header: str) -> str:
    """Reduce a header to its lower-case letters and digits."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", header).casefold())


def role_of(header: str) -> str | None:
    word = header_word(header)
    return _ROLE_OF.get(word) or (SCORE if re.search("score|llr$", word) else None)


def is_known_header(header: str) -> bool:
    word = header_word(header)
    return word in _ROLE_OF or word in RECORDING_HEADERS + SPEAKER_HEADERS + MATCHED_HEADERS


def scale_of(header: str) -> Scale | None:
    return _SCALE_OF.get(header_word(header))


def side_and_condition(header: str) -> tuple[str | None, str]:
    """Split a header such as `known_channel` into its side and its condition."""
    for pattern in (r"(?P<side>[^_\s]+)[_\s]+(?P<rest>.+)", r"(?P<rest>.+)[_\s]+(?P<side>[^_\s]+)"):
        if match := re.fullmatch(pattern, header):
            for side, words in _SIDES.items():
                if header_word(match["side"]) in words:
                    return side, match["rest"]
    return None, header


def is_matched_header(header: str) -> bool:
    """Err towards matching: a column that is wrongly passed over can make an LR far too high."""
    is_listed = header_word(header) in MATCHED_HEADERS or gives_sex(header)
    return is_listed or bool(_MATCHED_WORD.search(header))


def is_channel_header(header: str) -> bool:
    return any(word in header_word(header) for word in ("channel", "kanal", "kanaal"))


def is_sex_header(header: str) -> bool:
    return header_word(header) in SEX_HEADERS


def gives_sex(header: str) -> bool:
    """Also take `spk_gender` or `Sex (M/F)`, but not the sex of another person than the speaker."""
    words = set(re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", header).casefold()))
    others = words - {*SEX_HEADERS, *SPEAKER_HEADERS, *_words("of the m f v w male female code")}
    return is_sex_header(header) or (bool(words & {*SEX_HEADERS}) and not others)


def is_missing(value: str) -> bool:
    """Tell whether a condition's value only says that there is none."""
    return value.casefold() in _words("na n/a #n/a nan null ? - unknown")


def label_word(label: str) -> str:
    word = unicodedata.normalize("NFKC", label).casefold().replace("−", "-")
    if re.fullmatch(r"[-+]?\d\.0*e[-+]?0+", word):  # as NumPy writes whole numbers
        word = word.partition("e")[0]
    return re.sub(r"^\+|[.,]0*$|(?<=[a-z])[-_ ]", "", word)


def says_same(label: str) -> bool | None:
    word = label_word(label)
    return True if word in SAME_LABELS else False if word in DIFFERENT_LABELS else None


def is_session_header(header: str) -> bool:
    return bool(_SESSION.fullmatch(header_word(header)))
