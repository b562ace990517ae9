"""Trains Heibai's Go network on a teacher network's labels. See docs/training.md."""

import argparse
import io
import random
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from tqdm import tqdm

import network_file
from games import BOARD_SHARES, Batch, Games, GpuGames, Positions, Teacher
from model import POINTS_PER_SCORE_UNIT, Network, Outputs, Shape
from muon import Muon

# Before the first step, the games reach their endgames.
FIRST_ROUNDS = 260
FIRST_ROUNDS_WITH_PLAYER = 60
WARM_UP_STEPS = 200
# The last share of the steps, over which the learning rate falls to zero.
COOLING = 0.7
STEPS_PER_AVERAGE = 10
SECONDS_PER_CHECKPOINT = 30
# A second policy loss at this temperature teaches the order of the unlikely moves.
SOFT_TEMPERATURE = 3.0
LOSS_WEIGHTS = {"policy": 1.0, "soft": 2.0, "value": 2.0, "score": 14.0, "ownership": 12.0}

F = TypeVar("F", bound=Callable[..., object])


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("--teacher", type=Path, required=True, help="on a GPU, a .bin.gz of format version 8")
    add("--dir", type=Path, required=True, help="for the checkpoint and network.bin.gz")
    add("--program", type=Path, default=Path("target/release/heibai-train"), help="plays the games")
    add("--shape", type=Shape.parse, default="8x96", help="the student's blocks x channels")
    add("--start", type=Path, help="a network to go on from, which also plays unlabelled moves")
    add("--steps", type=int, default=100_000, help="may be changed when resuming")
    add("--batch", type=int, default=1024, help="positions a step")
    add("--games", type=int, default=8192, help="games played at once")
    add("--window", type=int, default=800, help="rounds of positions that are kept")
    add("--uses", type=int, default=5, help="how often a position is trained on")
    add("--rate", type=float, default=1.0, help="scales the learning rates")
    add("--seed", type=int, default=1)
    return parser.parse_args()


def divergence(logits: Tensor, target_logits: Tensor) -> Tensor:
    ours, targets = logits.log_softmax(1), target_logits.log_softmax(1)
    return functional.kl_div(ours, targets, reduction="batchmean", log_target=True)


def losses(student: Network, batch: Batch) -> Tensor:
    """In the order of LOSS_WEIGHTS, and then the mean error of the lead in points."""
    with torch.autocast("cuda", torch.bfloat16, enabled=batch.words.is_cuda):
        ours: Outputs = student(batch.words, batch.global_inputs)
    labels = batch.labels
    is_illegal = functional.pad(batch.words.flatten(1) >= 0, (0, 1))
    policy, target = (
        logits.masked_fill(is_illegal, -1e3) for logits in (ours.policy, labels.policy)
    )
    score = functional.huber_loss(ours.score, labels.score, reduction="none", delta=0.15).mean(0)
    # tanh(x) is 2 * sigmoid(2 * x) - 1.
    owned, entropy = (2 * labels.ownership).sigmoid(), functional.binary_cross_entropy_with_logits
    parts = [
        divergence(policy, target),
        divergence(policy / SOFT_TEMPERATURE, target / SOFT_TEMPERATURE),
        divergence(ours.outcome, labels.outcome),
        0.5 * score[0] + 0.1 * score[1] + score[2] + 0.02 * score[3],
        entropy(2 * ours.ownership, owned) - entropy(2 * labels.ownership, owned),
        (ours.score - labels.score)[:, 2].abs().mean() * POINTS_PER_SCORE_UNIT,
    ]
    return torch.stack(parts)


def for_each_board(function: F, device: torch.device) -> dict[int, F]:
    """Compiling takes a minute for each size, and so pays only for 19x19 on a GPU."""
    functions = dict.fromkeys(BOARD_SHARES, function)
    if device.type == "cuda":
        functions[19] = torch.compile(function, dynamic=False)  # type: ignore[assignment]
    return functions


def placed(network: Network, device: torch.device) -> Network:
    return network.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload,no-any-return]


class Student:
    """The network that is being trained, with all that a checkpoint holds."""

    def __init__(self, network: Network, rate: float) -> None:
        self.network, self.step = network, 0
        self.average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.95))
        kernels = [m.weight for m in network.blocks.modules() if isinstance(m, nn.Conv2d)]
        others = [p for p in network.parameters() if all(p is not kernel for kernel in kernels)]
        self.rates = [0.007 * rate, 0.002 * rate]
        self.optimisers: list[torch.optim.Optimizer] = [
            Muon(kernels, self.rates[0], weight_decay=0.03),
            torch.optim.AdamW(others, self.rates[1], (0.9, 0.99), weight_decay=0.005, fused=True),
        ]

    def learn(self, loss: Tensor, steps: int) -> None:
        self.network.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(self.network.parameters(), 5.0)
        self.step += 1
        share = min(1.0, self.step / WARM_UP_STEPS, (steps + 1 - self.step) / (COOLING * steps))
        for optimiser, rate in zip(self.optimisers, self.rates, strict=True):
            for group in optimiser.param_groups:
                group["lr"] = rate * share
            optimiser.step()
        if self.step % STEPS_PER_AVERAGE == 0:
            self.average.update_parameters(self.network)

    def parts(self) -> list[nn.Module | torch.optim.Optimizer]:
        return [self.network, self.average, *self.optimisers]

    def save(self, folder: Path) -> None:
        checkpoint = io.BytesIO()
        torch.save((self.step, [part.state_dict() for part in self.parts()]), checkpoint)
        write_whole(folder / "checkpoint.pt", checkpoint.getvalue())

    def resume(self, folder: Path, device: torch.device) -> None:
        if (folder / "checkpoint.pt").exists():
            self.step, states = torch.load(folder / "checkpoint.pt", map_location=device)
            for part, state in zip(self.parts(), states, strict=True):
                part.load_state_dict(state)

    def export(self, folder: Path) -> None:
        average = self.average.module
        assert isinstance(average, Network)
        name = f"heibai-b{len(average.blocks)}c{average.input_conv.out_channels}-s{self.step}"
        write_whole(folder / "network.bin.gz", network_file.packed(average, name))


def write_whole(path: Path, data: bytes) -> None:
    temporary = path.with_suffix(".tmp")
    temporary.write_bytes(data)
    temporary.replace(path)


def start_games(options: argparse.Namespace, seed: int, device: torch.device) -> Games:
    command = [str(options.program), "go-games", "--seed", str(seed)]
    if options.start:
        command += ["--player", str(options.start)]
    if device.type == "cpu":
        return Games([*command, "--teacher", str(options.teacher)], options.games)
    teacher: Teacher = placed(network_file.read(options.teacher), device)
    return GpuGames(command, options.games, for_each_board(teacher, device))


def train(options: argparse.Namespace, student: Student, games: Games) -> None:
    device = student.network.input_conv.weight.device
    losses_by_size = for_each_board(losses, device)
    weights = torch.tensor([*LOSS_WEIGHTS.values(), 0.0], device=device)
    kept = {size: Positions(size, n * options.window, device) for size, n in games.counts.items()}

    def play_round() -> None:
        for size, batch in games.play_round().items():
            kept[size].add(batch)

    first_rounds = FIRST_ROUNDS_WITH_PLAYER if options.start else FIRST_ROUNDS
    for _ in tqdm(range(first_rounds), "first games", mininterval=5):
        play_round()
    steps_per_round = max(1, options.uses * options.games // options.batch)
    recent, saved_at = torch.zeros_like(weights), time.monotonic()
    steps = range(student.step, options.steps)
    progress = tqdm(steps, "steps", options.steps, initial=student.step, mininterval=10)
    for step in progress:
        if step % steps_per_round == 0:
            play_round()
        [size] = random.choices(list(BOARD_SHARES), list(BOARD_SHARES.values()))
        parts = losses_by_size[size](student.network, kept[size].sample(options.batch))
        student.learn((parts * weights).sum(), options.steps)
        if size == 19:
            recent.lerp_(parts.detach(), 0.02)
        if step % 200 == 0:
            named = zip([*LOSS_WEIGHTS, "lead"], recent.tolist(), strict=True)
            progress.set_postfix(dict(named), refresh=False)
        if time.monotonic() - saved_at > SECONDS_PER_CHECKPOINT:
            student.save(options.dir)
            saved_at = time.monotonic()


def main() -> None:
    options = parse_arguments()
    options.dir.mkdir(parents=True, exist_ok=True)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.manual_seed(options.seed)
    network = network_file.read(options.start) if options.start else Network.new(options.shape)
    student = Student(placed(network, device), options.rate)
    student.resume(options.dir, device)
    if student.step < options.steps:
        # A resumed run plays new games, and does not train on its first ones again.
        seed = options.seed * 1_000_000_000 + student.step
        random.seed(seed)
        torch.manual_seed(seed)
        games = start_games(options, seed, device)
        try:
            train(options, student, games)
        finally:
            games.close()
        student.save(options.dir)
    student.export(options.dir)


if __name__ == "__main__":
    main()
