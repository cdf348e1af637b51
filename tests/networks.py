"""Tiny ONNX networks. The usual one gives each band's mean absolute deviation, less a constant."""

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper


def tiny_network(path, framework="3d-speaker", *, takes="x", bands=80, scale=1.0, **saving):
    weights = np.float32(scale * (np.eye(bands) - 1 / bands))
    graph = helper.make_graph(
        [
            helper.make_node("Abs", [takes], ["sizes"]),
            helper.make_node("ReduceMean", ["sizes"], ["means"], axes=[1], keepdims=0),
            helper.make_node("MatMul", ["means", "weights"], ["embedding"]),
        ],
        "tiny",
        [helper.make_tensor_value_info(takes, TensorProto.FLOAT, ["N", "T", bands])],
        [helper.make_tensor_value_info("embedding", TensorProto.FLOAT, ["N", bands])],
        [numpy_helper.from_array(weights, "weights")],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=8)
    helper.set_model_props(model, {"framework": framework} if framework else {})
    onnx.save(model, path, **saving)
    return path


def runs_of(network, monkeypatch):
    """Return a list that gets the frames of every piece that any network runs on."""
    runs, run = [], type(network).unit_vector

    def counted(self, bands):
        runs.append(len(bands))
        return run(self, bands)

    monkeypatch.setattr(type(network), "unit_vector", counted)
    return runs
