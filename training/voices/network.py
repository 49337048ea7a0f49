"""Train the network to tell voices apart through simulated rooms, microphones and noise."""

import numpy as np
import torch
from torch import nn
from tqdm import trange

from phonovar.features.spectrum import BANDS, CENTRES
from phonovar.identification.voices import channels
from phonovar.identification.voices.network import CONTEXTS, Network, shapes_and_levels
from phonovar.segments import Segments

WIDTHS = (256, 256, 256, 768)
DIMENSIONS = 192
BATCH_FRAMES = 4096
PIECE_FRAMES = (8, 16, 24, 32, 48, 64, 96)
SCALE, MARGIN = 24, 0.2


class Trainee(nn.Module):
    """`Network`, with batch normalisation."""

    def __init__(self, voices: int) -> None:
        super().__init__()
        sizes = zip(CONTEXTS, (BANDS + 1, *WIDTHS), WIDTHS, strict=False)
        shapes = [(len(context) * a, b) for context, a, b in sizes] + [(WIDTHS[-1], DIMENSIONS)]
        self.linears = nn.ModuleList(nn.Linear(*shape, bias=False) for shape in shapes)
        self.norms = nn.ModuleList(nn.BatchNorm1d(outputs) for _, outputs in shapes)
        self.voices = nn.Parameter(torch.randn(voices, DIMENSIONS) / 20)

    def forward(self, flow: torch.Tensor) -> torch.Tensor:
        """Each piece's cosine with each training voice."""
        for depth, context in enumerate(CONTEXTS):
            frames = flow.shape[1]
            places = torch.arange(0, frames, 1 if depth else 2)[:, None] + torch.tensor(context)
            inputs = (
                flow.index_select(1, places.clamp(0, frames - 1).ravel()) if any(context) else flow
            )
            outputs = self.linears[depth](inputs.reshape(len(flow) * len(places), -1))
            outputs = self.norms[depth](outputs).relu().view(len(flow), len(places), -1)
            flow = outputs + flow if outputs.shape == flow.shape else outputs
        vectors = self.norms[-1](self.linears[-1](flow.mean(dim=1)).float())
        return nn.functional.normalize(vectors) @ nn.functional.normalize(self.voices).T

    @torch.no_grad()
    def folded(self) -> Network:
        layers = []
        for linear, norm in zip(self.linears, self.norms, strict=True):
            weight, bias = nn.utils.fuse_linear_bn_weights(
                linear.weight,
                None,
                norm.running_mean,
                norm.running_var,
                norm.eps,
                norm.weight,
                norm.bias,
            )
            layers.append(torch.vstack([weight.T, bias]).numpy())
        return Network(layers)


def train_network(voices: Segments, steps: int) -> Network:
    """From log spectra, a segment for each voice, with an additive-margin softmax."""
    rng = np.random.default_rng(0)
    torch.manual_seed(0)
    trainee = Trainee(len(voices))
    optimiser = torch.optim.AdamW(trainee.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, steps, pct_start=0.1)
    for step in (progress := trange(steps, mininterval=20)):
        frames = rng.choice(PIECE_FRAMES)
        inputs, truth = map(torch.from_numpy, _batch(voices, frames, rng))
        with torch.autocast("cpu", torch.bfloat16):
            cosines = trainee(inputs.bfloat16()).float()
        # A short piece cannot clear a wide margin.
        margin = MARGIN * min(1, 3 * step / steps) * frames / max(PIECE_FRAMES)
        logits = SCALE * (cosines - margin * nn.functional.one_hot(truth, len(voices)))
        loss = nn.functional.cross_entropy(logits, truth)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        progress.set_postfix(frames=frames, loss=loss.item(), refresh=False)
    return trainee.folded()


def _batch(
    voices: Segments, frames: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    count, chances = BATCH_FRAMES // frames, np.sqrt(voices.lengths)
    truth = rng.choice(len(voices), count, p=chances / chances.sum())
    starts = voices.starts[truth] + rng.integers(voices.lengths[truth] - frames)
    power = np.exp(voices.frames[starts[:, None] + np.arange(frames)], dtype=np.float32)
    power = channels.through_rooms(power, rng) * np.exp(channels.microphones(count, rng))[:, None]
    power += channels.noise(power, rng.uniform(5, 60, count), rng.uniform(-0.5, 2, count), rng)
    limits = np.array([(0, 8000), (0, 3700), (280, 3500)])[rng.choice(3, count, p=[0.7, 0.1, 0.2])]
    band = (limits[:, :1] < CENTRES) & (limits[:, 1:] > CENTRES)
    shapes, levels = shapes_and_levels(np.log(power), band[:, None].astype(np.float32))
    return np.concatenate([shapes, levels - levels.mean(axis=1, keepdims=True)], axis=2), truth
