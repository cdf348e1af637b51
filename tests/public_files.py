"""Values for other people's score files: published with them, or computed with llreval."""

# Each is: the file, its options, same- and different-speaker counts, EER in %, and Cllr min.
PUBLIC_FILES = [
    ("voiceprivacy/baseline.scores", "--key voiceprivacy/trials", 548, 11196, "7.165", "0.184"),
    (
        "voiceprivacy/retrained.scores",
        "--recordings voiceprivacy/utt2spk",
        548,
        11196,
        "13.980",
        "0.469",
    ),
    ("sre2008/tno.2008.csv.gz", "", 20449, 78327, "5.6178", "0.2237935"),
    ("vocalise/unittestrefnorm_rawscores.csv", "--speaker-field 1", 56, 574, "2.1563", "0.095792"),
    (
        "vocalise/unittestrefnorm_normalizedscores.csv",
        "--recordings vocalise/recordings_anon.txt --all-pairs",
        56,
        574,
        "4.2857",
        "0.166409",
    ),
    ("voxceleb-h/resnetse34v2.csv.gz", "", 275488, 275406, "2.3976", "0.094738"),
    ("voxceleb-h/resnetse34l.csv.gz", "", 275488, 275406, "4.3695", "0.165346"),
    (
        "voxsrc2021/scores.txt.gz",
        "--key voxsrc2021/trials.txt.gz",
        29969,
        30031,
        "5.1610",
        "0.183979",
    ),
    (
        "evalita2009/ru.2009.table.gz",
        "--split mcond --system TC1",
        2542,
        1600,
        "10.3399",
        "0.348850",
    ),
    ("bob/scores-cmc-5col.txt", "", 100, 1900, "7.8056", "0.253714"),
    ("bob/scores-nonorm-dev", "--lower-is-same", 100, 1900, "15.3570", "0.430864"),
    ("bob/dev-1.txt", "", 451, 495, "6.1579", "0.318285"),
    (
        "detware/true_speaker_scores",
        "--different detware/impostor_scores",
        2961,
        30312,
        "9.8257",
        "0.353567",
    ),
    ("lir/LLR_KM.csv", "--different lir/LLR_KNM.csv", 188, 477, "13.8332", "0.474572"),
]


def rounds_to(value, printed):
    return f"{value:.{len(printed.partition('.')[2])}f}" == printed
