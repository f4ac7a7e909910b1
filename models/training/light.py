"""Other light on a whole batch, so that no two uses of an example are the same."""

import torch
from torch import Tensor, nn

SHADED = 0.15  # of the pictures, which get a hard shadow that may pass for a card's edge


def relit(pictures: Tensor) -> Tensor:
    """Pictures are `[batch, 3, height, width]`, from 0 to 255."""
    count, _, height, width = pictures.shape

    def normal(deviation: float, *shape: int) -> Tensor:
        return deviation * torch.randn(count, *(shape or (1, 1, 1)), device=pictures.device)

    patches = nn.functional.interpolate(normal(0.08, 1, 4, 4), (height, width), mode="bilinear")
    x, y = (torch.linspace(-1, 1, side, device=pictures.device) for side in (width, height))
    wave = (x * normal(3) + y[:, None] * normal(3) + normal(9)).sin()
    shadow = (wave * normal(15)).sigmoid() * torch.rand_like(normal(1)) * 0.6
    shadow *= torch.rand_like(normal(1)) < SHADED
    light = (patches + normal(0.05, 3, 1, 1) + normal(0.07) + 0.04).exp() * (1 - shadow)
    grey = pictures.mean(1, keepdim=True)
    tinted = (grey + (pictures - grey) * (1 + normal(0.12))).clamp(min=0)
    lit = 255 * light * (tinted / 255) ** normal(0.1).exp()
    return (
        (lit + torch.randn_like(lit) * normal(1.2))
        .clamp(0, 255)
        .contiguous(memory_format=torch.channels_last)
    )
