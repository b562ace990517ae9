"""A KataGo network of format version 8 in PyTorch. The teacher and the student are both one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import torch
from torch import Tensor, nn

PLANES = 22
GLOBALS = 19
POINTS_PER_SCORE_UNIT = 20.0


class Outputs(NamedTuple):
    """The heads before any softmax, for the side to move. The first axis is the batch."""

    policy: Tensor  # a logit for each point, and then for the pass
    outcome: Tensor  # logits of a win, a loss and no result
    score: Tensor  # the mean score, its deviation, the lead, and the time to a decision
    ownership: Tensor  # before tanh


@dataclass(frozen=True)
class Shape:
    """The size of a student."""

    blocks: int
    width: int

    @classmethod
    def parse(cls, text: str) -> "Shape":
        blocks, width = text.split("x")
        return cls(int(blocks), int(width))


class Norm(nn.Module):
    """A scale and a bias for each channel, and ReLU.

    There are no batch statistics, which would differ between board sizes. The initial scales keep
    the variance of the residual sum near 1 instead.
    """

    def __init__(self, channels: int, scale: float = 1.0) -> None:
        super().__init__()
        self.scale = nn.Parameter(torch.full((channels,), scale))
        self.bias = nn.Parameter(torch.zeros(channels))

    def forward(self, x: Tensor) -> Tensor:
        scale, bias = (part.to(x.dtype)[:, None, None] for part in (self.scale, self.bias))
        return torch.relu(torch.addcmul(bias, x, scale))


def conv(inputs: int, outputs: int, kernel: int, gain: float = 1.0) -> nn.Conv2d:
    layer = nn.Conv2d(inputs, outputs, kernel, padding=kernel // 2, bias=False)
    nn.init.normal_(layer.weight, std=gain * (2 / (inputs * kernel * kernel)) ** 0.5)
    return layer


def linear(inputs: int, outputs: int, *, bias: bool = False) -> nn.Linear:
    return nn.Linear(inputs, outputs, bias=bias)


def in_float32(layer: nn.Linear, x: Tensor) -> Tensor:
    """Sixteen bits are too few for the komi and the score."""
    with torch.autocast(x.device.type, enabled=False):
        y: Tensor = layer(x.float())
    return y


def size_term(x: Tensor) -> float:
    size: int = x.shape[-1]
    return (size - 14) / 10


@dataclass(eq=False)
class Layers(nn.Module):
    """A module whose fields are its layers, in the order of the file."""

    def __new__(cls, *_args: object, **_fields: object) -> Self:
        module: Self = super().__new__(cls)
        nn.Module.__init__(module)
        return module


@dataclass(eq=False)
class Pooling(Layers):
    conv: nn.Conv2d
    norm: Norm
    to_bias: nn.Linear

    @classmethod
    def new(cls, inputs: int, channels: int, outputs: int, kernel: int) -> "Pooling":
        return cls(conv(inputs, channels, kernel), Norm(channels), linear(3 * channels, outputs))

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor]:
        """Returns the pooled values, and the bias that they make."""
        planes = self.norm(self.conv(x))
        mean = planes.mean((2, 3), dtype=torch.float32)
        pooled = torch.cat([mean, mean * size_term(x), planes.amax((2, 3)).float()], 1)
        return pooled, self.to_bias(pooled).to(planes.dtype)[:, :, None, None]


@dataclass(eq=False)
class Block(Layers):
    norm: Norm
    first: nn.Conv2d
    pooling: Pooling | None
    middle: Norm
    second: nn.Conv2d

    @classmethod
    def new(cls, index: int, width: int, pooled: int) -> "Block":
        inner = width - pooled
        return cls(
            Norm(width, (index + 1) ** -0.5),
            conv(width, inner, 3),
            Pooling.new(width, pooled, inner, 3) if pooled else None,
            Norm(inner),
            conv(inner, width, 3, gain=0.7),
        )

    def forward(self, x: Tensor) -> Tensor:
        activated = self.norm(x)
        inner = self.first(activated)
        if self.pooling is not None:
            inner = inner + self.pooling(activated)[1]
        y: Tensor = x + self.second(self.middle(inner))
        return y


@dataclass(eq=False)
class PolicyHead(Layers):
    first: nn.Conv2d
    pooling: Pooling
    norm: Norm
    second: nn.Conv2d
    to_pass: nn.Linear

    def forward(self, trunk: Tensor) -> Tensor:
        pooled, bias = self.pooling(trunk)
        points = to_one_channel(self.second, self.norm(self.first(trunk) + bias))
        return torch.cat([points, in_float32(self.to_pass, pooled)], 1)


@dataclass(eq=False)
class ValueHead(Layers):
    conv: nn.Conv2d
    norm: Norm
    hidden: nn.Linear
    outcome: nn.Linear
    score: nn.Linear
    ownership: nn.Conv2d

    def forward(self, trunk: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        planes = self.norm(self.conv(trunk))
        mean, size = planes.mean((2, 3), dtype=torch.float32), size_term(trunk)
        pooled = torch.cat([mean, mean * size, mean * (size * size - 0.1)], 1)
        hidden = torch.relu(in_float32(self.hidden, pooled))
        outcome, score = in_float32(self.outcome, hidden), in_float32(self.score, hidden)
        return outcome, score, to_one_channel(self.ownership, planes)


def to_one_channel(layer: nn.Conv2d, planes: Tensor) -> Tensor:
    """A 1x1 convolution with one output, for which a plain sum is quicker and more exact."""
    return (planes.float() * layer.weight.float()).sum(1).flatten(1)


class Network(nn.Module):
    def __init__(
        self,
        inputs: tuple[nn.Conv2d, nn.Linear],
        blocks: Sequence[Block],
        last: Norm,
        heads: tuple[PolicyHead, ValueHead],
    ) -> None:
        super().__init__()
        self.input_conv, self.input_globals = inputs
        self.blocks = nn.Sequential(*blocks)
        self.last = last
        self.policy, self.value = heads

    @classmethod
    def new(cls, shape: Shape) -> "Network":
        """Random weights. Every third block pools, and every width is a multiple of 16."""
        width, head, hidden = shape.width, 32, 96
        pooled = 32 if width >= 96 else 16
        blocks = [Block.new(i, width, pooled if i % 3 == 1 else 0) for i in range(shape.blocks)]
        policy = PolicyHead(
            conv(width, head, 1),
            Pooling.new(width, head, head, 1),
            Norm(head),
            conv(head, 1, 1, gain=0.3),
            linear(3 * head, 1),
        )
        value = ValueHead(
            conv(width, head, 1),
            Norm(head),
            linear(3 * head, hidden, bias=True),
            linear(hidden, 3, bias=True),
            linear(hidden, 4, bias=True),
            conv(head, 1, 1, gain=0.3),
        )
        inputs = conv(PLANES, width, 3, gain=1.5), linear(GLOBALS, width)
        return cls(inputs, blocks, Norm(width, (shape.blocks + 1) ** -0.5), (policy, value))

    def forward(self, words: Tensor, global_inputs: Tensor) -> Outputs:
        """`words` is batch x rows x columns, with a bit for each plane."""
        bits = torch.arange(PLANES, device=words.device, dtype=words.dtype)
        planes = ((words[..., None] >> bits) & 1).float().permute(0, 3, 1, 2)
        x = self.input_conv(planes)
        x = x + in_float32(self.input_globals, global_inputs).to(x.dtype)[:, :, None, None]
        trunk = self.last(self.blocks(x))
        return Outputs(self.policy(trunk), *self.value(trunk))
