"""Made-up embeddings, in the forms that labs have them."""

import struct

import numpy as np


def embeddings(speakers=24, seed=0):
    random = np.random.default_rng(seed)
    voices = random.normal(size=(speakers, 16))
    return {
        f"P{at:02}x_{take}": (voice + 0.7 * random.normal(size=16)).astype(np.float32)
        for at, voice in enumerate(voices)
        for take in ("call", "room")
    }


def roles_text(names, background=0):
    """So many of the first speakers are the background."""
    roles = {name: "questioned" if "call" in name else "known" for name in names}
    roles |= dict.fromkeys(list(names)[: 2 * background], "background")
    rows = [f"{name},{name[:4]},{role}" for name, role in roles.items()]
    return "\n".join(["recording,speaker,role", *rows])


def write_embeddings(vectors, folder, form):
    """Return the path to load."""
    folder.mkdir(exist_ok=True)
    path = folder / f"vectors.{form.split()[-1]}"
    texts = {name: list(map(repr, vector.tolist())) for name, vector in vectors.items()}
    if form in ("ark", "scp"):
        data, lines = b"", []
        for name, vector in vectors.items():
            data += f"{name} ".encode()
            lines.append(f"{name} exp/long gone/vectors.ark:{len(data)}")
            data += b"\0BFV \x04" + struct.pack("<i", len(vector)) + vector.tobytes()
        (folder / "vectors.ark").write_bytes(data)
        (folder / "vectors.scp").write_text("\n".join(lines), "utf-8")
    elif form == "text ark":
        path.write_text(
            "".join(f"{name}  [ {' '.join(numbers)} ]\n" for name, numbers in texts.items()),
            "utf-8",
        )
    elif form == "csv":
        path.write_text(
            "".join(f"{name},{','.join(numbers)}\n" for name, numbers in texts.items()), "utf-8"
        )
    elif form == "npz":
        np.savez(path, **vectors)
    elif form == "matrix npz":
        np.savez(path, names=list(vectors), vectors=list(vectors.values()))
    else:
        for name, vector in vectors.items():
            if form == "npy":
                np.save(folder / name, vector)
            else:
                (folder / f"{name}.vmf").write_text(voice_model(texts[name], "AAAA"), "utf-8")
        return folder
    return path


def voice_model(numbers, model):
    quality = "<NetSpeechInSec>24.6</NetSpeechInSec><WadaSNR>13.5</WadaSNR><Clipping>0</Clipping>"
    vector = f"<ModelHash>{model}</ModelHash><VoiceModel>{','.join(numbers)}</VoiceModel>"
    parts = f"<AudioQuality>{quality}</AudioQuality><VoiceModelFile>{vector}</VoiceModelFile>"
    return f"<VoiceModelRoot>{parts}</VoiceModelRoot>"
