"""The Muon optimiser (Keller Jordan and others, 2024) for convolutions.

PyTorch's own takes only matrices, one at a time. This one treats a kernel as a matrix with a row
for each output, and orthogonalises all kernels of one shape in one batch.
"""

from collections import defaultdict
from collections.abc import Iterable

import torch
from torch import Tensor

MOMENTUM = 0.95


def orthogonalised(matrices: Tensor) -> Tensor:
    """Moves every singular value near 1, by five Newton-Schulz steps."""
    x = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)
    x = x.bfloat16() if x.is_cuda else x
    for _ in range(5):
        gram = x @ x.mT
        series = torch.baddbmm(gram, gram, gram, beta=-4.7750, alpha=2.0315)
        x = torch.baddbmm(x, series, x, beta=3.4445)
    return x.float()


class Muon(torch.optim.Optimizer):
    def __init__(self, kernels: Iterable[Tensor], lr: float, weight_decay: float) -> None:
        by_shape = defaultdict(list)
        for kernel in kernels:
            by_shape[kernel.shape].append(kernel)
        groups = [{"params": kernels} for kernels in by_shape.values()]
        super().__init__(groups, {"lr": lr, "weight_decay": weight_decay})

    def step(self, closure: None = None) -> None:  # type: ignore[override]
        for group in self.param_groups:
            # In channels-last memory these views are contiguous.
            kernels = [kernel.data.permute(0, 2, 3, 1) for kernel in group["params"]]
            gradients = torch.stack([kernel.grad.permute(0, 2, 3, 1) for kernel in group["params"]])
            state = self.state[group["params"][0]]
            momentum = state.setdefault("momentum", gradients).lerp_(gradients, 1 - MOMENTUM)
            steps = orthogonalised(gradients.lerp(momentum, MOMENTUM).flatten(2))
            torch._foreach_mul_(kernels, 1 - group["lr"] * group["weight_decay"])
            torch._foreach_add_(kernels, steps.view_as(gradients).unbind(), alpha=-group["lr"])
