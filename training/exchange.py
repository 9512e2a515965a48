"""A network to the small ONNX file that ships, and the matcher's back."""

import tempfile
from pathlib import Path

import onnx
import torch
from network import Network
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn


def export(network: Network, path: Path) -> None:
    ids = torch.ones((1, 8), dtype=torch.int64)
    to_onnx(network, {"ids": ids, "context": torch.zeros_like(ids)}, 1, ["moves", "cues"], path)


def to_onnx(network: nn.Module, sample: dict[str, Tensor], token_axis: int, outputs: list[str], path: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        full = Path(folder, "full.onnx")
        torch.onnx.export(
            network.cpu().eval(),
            tuple(sample.values()),
            full,
            input_names=list(sample),
            output_names=outputs,
            dynamic_axes={name: {token_axis: "tokens"} for name in sample},
            opset_version=17,
            dynamo=False,
        )
        # Seven bits: with eight, processors that lack VNNI saturate and give other scores.
        quantize_dynamic(full, path, per_channel=True, reduce_range=True, weight_type=QuantType.QInt8)


@torch.no_grad()
def restore(network: Network, path: Path) -> None:
    """Sets the fitted weights from an export. The frozen ones keep their full precision."""
    graph = onnx.load(path).graph
    stored = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer}
    # A matrix loses its name in the export, but the node that uses it is named after its module.
    for node in graph.node:
        if node.op_type == "MatMulInteger":
            module, name = ".".join(node.name.split("/")[1:-1]), node.input[1].removesuffix("_quantized")
            steps = stored[f"{name}_quantized"].float() - stored[f"{name}_zero_point"]
            stored[f"{module}.weight"] = (steps * stored[f"{name}_scale"]).T
    for name, parameter in network.named_parameters():
        if parameter.requires_grad:
            parameter.copy_(stored[name])
