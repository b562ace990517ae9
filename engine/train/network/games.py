"""The teacher's games, which `heibai-train go-games` plays, and the labelled positions of them."""

import subprocess
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from model import GLOBALS, POINTS_PER_SCORE_UNIT, Outputs

# Each board's share of the games, and so of the positions and of the training steps.
BOARD_SHARES = {
    19: 0.58,
    13: 0.11,
    9: 0.22,
    16: 0.02,
    11: 0.02,
    7: 0.02,
    6: 0.01,
    5: 0.015,
    3: 0.005,
}

Teacher = Callable[[Tensor, Tensor], Outputs]


class Batch(NamedTuple):
    words: Tensor  # batch x rows x columns: the planes, and legality in the sign
    global_inputs: Tensor
    labels: Outputs


class Positions:
    """The latest labelled positions on one board."""

    def __init__(self, size: int, capacity: int, device: torch.device) -> None:
        self.size, self.capacity, self.added = size, capacity, 0
        points = size * size
        widths = [points, GLOBALS, points + 1, 3, 4, points]
        types = [torch.int32, torch.float, torch.half, torch.float, torch.float, torch.half]
        self.columns = [
            torch.empty(capacity, width, dtype=dtype, device=device)
            for width, dtype in zip(widths, types, strict=True)
        ]
        grid = torch.arange(points, device=device).reshape(size, size)
        turns = [side.rot90(quarters) for side in (grid, grid.T) for quarters in range(4)]
        self.symmetries = torch.stack([turn.flatten() for turn in turns])

    def add(self, batch: Batch) -> None:
        """The capacity is a multiple of the batch's length."""
        start, count = self.added % self.capacity, len(batch.words)
        parts = [batch.words.flatten(1), batch.global_inputs, *batch.labels]
        for column, part in zip(self.columns, parts, strict=True):
            column[start : start + count] = part
        self.added += count

    def sample(self, count: int) -> Batch:
        """Draws positions, each under one of the eight symmetries."""
        device = self.symmetries.device
        rows = torch.randint(min(self.added, self.capacity), (count,), device=device)
        words, global_inputs, policy, outcome, score, ownership = (c[rows] for c in self.columns)
        order = self.symmetries[torch.randint(8, (count,), device=device)]
        policy = torch.cat([policy.gather(1, order), policy[:, -1:]], 1)
        labels = Outputs(policy.float(), outcome, score, ownership.gather(1, order).float())
        return Batch(
            words.gather(1, order).view(count, self.size, self.size), global_inputs, labels
        )


class Games:
    """Many games at once. While the caller trains, their next positions are being prepared."""

    def __init__(self, program: Path, seed: int, games: int, device: torch.device) -> None:
        self.device = device
        self.counts = {size: max(1, round(games * share)) for size, share in BOARD_SHARES.items()}
        boards = [f"{size}={count}" for size, count in self.counts.items()]
        command = [str(program), "go-games", "--seed", str(seed), *boards]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, pipesize=1 << 20
        )
        self.lengths = [count * (size * size + GLOBALS) for size, count in self.counts.items()]
        self.received = torch.empty(
            sum(self.lengths), dtype=torch.int32, pin_memory=device.type == "cuda"
        )
        self.thread = ThreadPoolExecutor(1)
        self.exchanged = self.thread.submit(self.exchange, np.empty(0, np.float32))

    def exchange(self, answers: np.ndarray) -> None:
        assert self.process.stdin is not None
        self.process.stdin.write(answers.data)
        self.process.stdin.flush()
        buffer = self.received.numpy()
        if self.process.stdout.readinto(buffer.data) != buffer.nbytes:  # type: ignore[union-attr]
            raise RuntimeError("heibai-train ended early")

    def play_round(self, teacher: Teacher) -> dict[int, Batch]:
        """Has the teacher label every game's position, and move in it."""
        self.exchanged.result()
        parts = self.received.to(self.device, copy=True).split(self.lengths)
        batches, answers = {}, []
        for (size, count), part in zip(self.counts.items(), parts, strict=True):
            words, global_bits = part.view(count, -1).split([size * size, GLOBALS], 1)
            inputs = (
                words.contiguous().view(count, size, size),
                global_bits.contiguous().view(torch.float),
            )
            labels = teacher(*inputs)
            batches[size] = Batch(*inputs, labels)
            lead = labels.score[:, 2:3] * POINTS_PER_SCORE_UNIT
            answers.append(torch.cat([labels.policy, lead], 1).flatten())
        self.exchanged = self.thread.submit(self.exchange, torch.cat(answers).cpu().numpy())
        return batches

    def close(self) -> None:
        self.exchanged.exception()
        self.process.communicate()
