"""The headers and labels that format 1 knew. Frozen."""

import re
import unicodedata

from workbench.scores.vocabulary import (
    CONFIDENCE,
    IGNORE,
    JUDGEMENT,
    KNOWN,
    KNOWN_SPEAKER,
    LABEL,
    LISTENER,
    QUESTIONED,
    QUESTIONED_SPEAKER,
    SCORE,
    SPLIT,
)


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


_SIDES = {
    QUESTIONED: _words(
        "questioned q test probe trace query unknown offender disputed com comparison segment seg"
    ),
    KNOWN: _words("known k model ref reference enrol enroll enrolment enrollment suspect gallery"),
}
_NAME_ENDINGS = ("", *_words("file filename recording name id sample utt utterance segment path"))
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
        "same samespeaker issame trialtype"
    ),
    LISTENER: _words("listener listenerid participant rater"),
    JUDGEMENT: _words("judgement judgment response answer"),
    CONFIDENCE: _words("confidence certainty"),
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


def is_matched_header(header: str) -> bool:
    """Err towards matching: a column that is wrongly passed over can make an LR far too high."""
    return header_word(header) in MATCHED_HEADERS or bool(_MATCHED_WORD.search(header))


def is_sex_header(header: str) -> bool:
    return header_word(header) in SEX_HEADERS


def label_word(label: str) -> str:
    word = unicodedata.normalize("NFKC", label).casefold().replace("−", "-")
    return re.sub(r"^\+|[.,]0*$|(?<=[a-z])[-_ ]", "", word)


def says_same(label: str) -> bool | None:
    word = label_word(label)
    return True if word in SAME_LABELS else False if word in DIFFERENT_LABELS else None
