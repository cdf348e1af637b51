"""Opening an ONNX file so that nothing else is opened, and nothing is sent anywhere."""

import os
from typing import Any

from workbench.core.errors import InputError
from workbench.scores.tables.files import InputFile

ADVICE = "Choose the ONNX file of a WeSpeaker or 3D-Speaker network, as its makers give it."

# From onnx.proto: the fields of each kind of message that can lead to a tensor.
_HOLDS = {
    "model": {7: "graph", 20: "training", 25: "function"},
    "training": {1: "graph", 2: "graph"},
    "function": {7: "node", 11: "attribute"},
    "graph": {1: "node", 5: "tensor", 15: "sparse"},
    "node": {5: "attribute"},
    "attribute": {5: "tensor", 6: "graph", 10: "tensor", 11: "graph", 22: "sparse", 23: "sparse"},
    "sparse": {1: "tensor", 2: "tensor"},
}
_DATA_LOCATION = 14
_ERRORS_ARE_RAISED = 4


def session_of(file: InputFile) -> Any:
    """Return a session that runs on its caller's thread, so that numbers never depend on cores."""
    # Only the variable stops the uploader, and only before the library is loaded.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime
    from google.protobuf.message import DecodeError

    onnxruntime.disable_telemetry_events()
    damaged = InputError(
        f"{file.name} is damaged or incomplete, or is no neural network that can run here.",
        "network",
        ADVICE,
    )
    try:
        if _refers_to_files(file.data, "model"):
            raise InputError(
                f"{file.name} keeps a part of itself in other files, which are not opened.",
                "network",
                "Export the neural network as one file.",
            )
    except (DecodeError, RecursionError) as error:
        raise damaged from error
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # it would plan anew for each length of speech
    options.log_severity_level = _ERRORS_ARE_RAISED
    options.add_session_config_entry("session.load_model_format", "ONNX")
    try:
        return onnxruntime.InferenceSession(
            file.data,
            options,
            ["CPUExecutionProvider"],
            enable_fallback=False,
            read_config_from_model=0,
        )
    except Exception as error:  # onnxruntime's errors have no narrower base
        raise damaged from error


def _refers_to_files(data: bytes, kind: str) -> bool:
    from google.protobuf.empty_pb2 import Empty
    from google.protobuf.unknown_fields import UnknownFieldSet

    message = Empty.FromString(data)
    fields = [(field.field_number, field.data) for field in UnknownFieldSet(message)]
    if kind == "tensor":
        return any(number == _DATA_LOCATION and value for number, value in fields)
    return any(
        _refers_to_files(value, _HOLDS[kind][number])
        for number, value in fields
        if number in _HOLDS[kind] and isinstance(value, bytes)
    )
