"""Reads and writes KataGo's `.bin.gz` files of format version 8."""

import gzip
import re
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

import model
from model import Block, Network, Norm, PolicyHead, Pooling, ValueHead

VERSION = 8
WORD = re.compile(rb"\s*(@BIN@|\S+)")


class Reader:
    def __init__(self, path: Path) -> None:
        self.data = gzip.decompress(path.read_bytes())
        self.offset = 0

    def word(self) -> str:
        found = WORD.match(self.data, self.offset)
        if found is None:
            raise ValueError("the network file is cut off")
        self.offset = found.end()
        return found[1].decode()

    def header(self, fields: int) -> list[float]:
        """Skips a layer's name, and returns the numbers after it."""
        self.word()
        return [float(self.word()) for _ in range(fields)]

    def floats(self, *shape: int) -> Tensor:
        if self.word() != "@BIN@":
            raise ValueError("the network file is not a .bin.gz")
        array = np.frombuffer(self.data, "<f4", int(np.prod(shape)), self.offset)
        self.offset += array.nbytes
        return torch.tensor(array).reshape(shape)

    def conv(self) -> nn.Conv2d:
        kernel, _, inputs, outputs, _, _ = map(int, self.header(6))
        layer = model.conv(inputs, outputs, kernel)
        layer.weight.data.copy_(self.floats(kernel, kernel, inputs, outputs).permute(3, 2, 0, 1))
        return layer

    def norm(self) -> Norm:
        count, epsilon, has_scale, has_bias = self.header(4)
        channels = int(count)
        mean, variance = self.floats(channels), self.floats(channels)
        scale = (self.floats(channels) if has_scale else 1.0) / (variance + epsilon).sqrt()
        bias = (self.floats(channels) if has_bias else 0.0) - scale * mean
        self.word()  # the activation
        layer = Norm(channels)
        layer.load_state_dict({"scale": scale, "bias": bias})
        return layer

    def linear(self, *, bias: bool = False) -> nn.Linear:
        inputs, outputs = map(int, self.header(2))
        layer = model.linear(inputs, outputs, bias=bias)
        layer.weight.data.copy_(self.floats(inputs, outputs).T)
        if bias:
            self.header(1)
            layer.bias.data.copy_(self.floats(outputs))
        return layer

    def pooling(self) -> Pooling:
        return Pooling(self.conv(), self.norm(), self.linear())

    def block(self) -> Block:
        kind, _ = self.word(), self.word()
        norm, first = self.norm(), self.conv()
        pooling = self.pooling() if kind == "gpool_block" else None
        return Block(norm, first, pooling, self.norm(), self.conv())


def read(path: Path) -> Network:
    file = Reader(path)
    version = int(file.header(3)[0])
    if version != VERSION:
        raise ValueError(f"{path} has format version {version}, and training reads only {VERSION}")
    count = int(file.header(6)[0])
    inputs = file.conv(), file.linear()
    blocks, last = [file.block() for _ in range(count)], file.norm()
    file.word()
    policy = PolicyHead(file.conv(), file.pooling(), file.norm(), file.conv(), file.linear())
    file.word()
    conv, norm, hidden, _ = file.conv(), file.norm(), file.linear(bias=True), file.word()
    outcome, score = file.linear(bias=True), file.linear(bias=True)
    value = ValueHead(conv, norm, hidden, outcome, score, file.conv())
    return Network(inputs, blocks, last, (policy, value))


class Writer:
    def __init__(self) -> None:
        self.data = bytearray()

    def words(self, *words: object) -> None:
        self.data += "".join(f"{word}\n" for word in words).encode()

    def floats(self, values: Tensor) -> None:
        # Rounding to half precision costs no strength, and halves the packed file.
        rounded = values.detach().half().float().cpu().numpy()
        self.data += b"@BIN@" + rounded.astype("<f4").tobytes() + b"\n"

    def layers(self, name: str, layer: nn.Module) -> None:
        """Writes a layer, or a module's layers in the order of its fields."""
        if isinstance(layer, nn.Conv2d):
            self.words(name, *layer.kernel_size, layer.in_channels, layer.out_channels, 1, 1)
            self.floats(layer.weight.permute(2, 3, 1, 0))
        elif isinstance(layer, nn.Linear):
            self.words(name, layer.in_features, layer.out_features)
            self.floats(layer.weight.T)
            if layer.bias is not None:
                self.words(f"{name}.bias", layer.out_features)
                self.floats(layer.bias)
            if name.endswith("hidden"):
                self.words(f"{name}.relu")
        elif isinstance(layer, Norm):
            self.words(name, len(layer.scale), 1e-20, 1, 1)
            zeros = torch.zeros_like(layer.scale)
            for values in (zeros, zeros + 1, layer.scale, layer.bias):
                self.floats(values)
            self.words(f"{name}.relu")
        else:
            if isinstance(layer, Block):
                self.words("ordinary_block" if layer.pooling is None else "gpool_block")
            if isinstance(layer, Block | PolicyHead | ValueHead):
                self.words(name)
            for field, child in layer.named_children():
                self.layers(f"{name}.{field}", child)


def packed(network: Network, name: str) -> bytes:
    width = network.input_conv.out_channels
    pools = [m.conv.out_channels for m in network.blocks.modules() if isinstance(m, Pooling)]
    pooled = pools[0] if pools else 1
    file = Writer()
    file.words(name, VERSION, model.PLANES, model.GLOBALS)
    file.words("trunk", len(network.blocks), width, width, width - pooled, pooled, pooled)
    file.layers("model", network)
    return gzip.compress(file.data, compresslevel=6, mtime=0)
