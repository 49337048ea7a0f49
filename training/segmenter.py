"""Make the segmenter's weights from LibriSpeech. docs/segmenting.md says what it needs."""

import argparse
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional
from torch.nn.utils.fusion import fuse_linear_bn_eval

from phonovar.formats.arrays import save
from phonovar.segmentation.network import BANDS, CONTEXT, DILATIONS, ONSET, VERSION, WEIGHTS
from training.examples import IGNORED, KINDS, Examples, Sentence
from training.sounds import Band
from training.speech import aligned_sentences

WIDTH = 128
CROP, BATCH = 768, 12
PASSES_PER_ROUND = 2  # over each fresh set of recordings, which costs as much as a pass
LEARNING_RATE, WEIGHT_DECAY = 4e-3, 0.05
PHONE_WEIGHT, ONSET_WEIGHT = 0.5, 1.0


class Network(nn.Module):
    """`network.forward`, with batch normalisation and with further outputs for the phones."""

    def __init__(self) -> None:
        super().__init__()
        # Each layer's three taps are one matrix, which is what Muon optimises.
        widths = [2 * BANDS] + [WIDTH] * (len(DILATIONS) - 1)
        self.taps = nn.ModuleList(nn.Linear(3 * width, WIDTH, bias=False) for width in widths)
        self.norms = nn.ModuleList(nn.BatchNorm2d(WIDTH) for _ in DILATIONS)
        self.output = nn.Linear(WIDTH, ONSET + 1 + len(KINDS))

    def forward(self, frames: torch.Tensor) -> torch.Tensor:
        """(crops, frames, inputs) to (crops, frames less the context, outputs)."""
        # Images of height 1, as PyTorch's quickest convolutions on a CPU are two-dimensional.
        hidden = frames[:, None].permute(0, 3, 1, 2)
        for layer, step in enumerate(DILATIONS):
            kernel = self.taps[layer].weight.view(WIDTH, 1, 3, -1).permute(0, 3, 1, 2)
            change = self.norms[layer](functional.conv2d(hidden, kernel, dilation=step)).relu()
            hidden = change + hidden[..., step:-step] if layer else change
        return self.output(hidden[:, :, 0].transpose(1, 2))

    def arrays(self) -> dict[str, np.ndarray]:
        found = {"output": self.output.weight[: ONSET + 1].T}
        found["output_bias"] = self.output.bias[: ONSET + 1]
        for layer, (taps, norm) in enumerate(zip(self.eval().taps, self.norms, strict=True)):
            fused = fuse_linear_bn_eval(taps, norm)
            found[f"taps{layer}"] = fused.weight.T.reshape(3, -1, WIDTH)
            found[f"bias{layer}"] = fused.bias
        return {name: array.detach().half().contiguous().numpy() for name, array in found.items()}


def loss(logits: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
    known = targets[..., 0] != IGNORED
    logits, (phones, onsets) = logits[known].float(), targets[known].T
    return (
        functional.cross_entropy(logits[:, :ONSET], torch.tensor(KINDS)[phones])
        + PHONE_WEIGHT * functional.cross_entropy(logits[:, ONSET + 1 :], phones)
        + ONSET_WEIGHT
        * functional.binary_cross_entropy_with_logits(logits[:, ONSET], onsets.float())
    )


def train(examples: Examples, passes: int) -> Network:
    network = Network()
    others = [*network.norms.parameters(), *network.output.parameters()]
    optimisers = [
        torch.optim.Muon(
            network.taps.parameters(), weight_decay=WEIGHT_DECAY, adjust_lr_fn="match_rms_adamw"
        ),
        torch.optim.AdamW(others, weight_decay=0, fused=True),
    ]
    for done in range(passes):
        if done % PASSES_PER_ROUND == 0:
            recordings = examples.recordings()
        frames, targets = map(torch.from_numpy, examples.stream(recordings))
        starts = torch.arange(0, len(frames) - CROP, CROP - 2 * CONTEXT)
        batches, losses = starts[torch.randperm(len(starts))].split(BATCH), []
        for step, batch in enumerate(batches):
            progress = (done + step / len(batches)) / passes
            rows = batch[:, None] + torch.arange(CROP)
            with torch.autocast("cpu", torch.bfloat16):
                logits = network(frames[rows])
            value = loss(logits, targets[rows[:, CONTEXT:-CONTEXT]])
            network.zero_grad()
            value.backward()
            for optimiser in optimisers:
                optimiser.param_groups[0]["lr"] = LEARNING_RATE * min(progress / 0.02, 1 - progress)
                optimiser.step()
            losses.append(value.item())
        print(f"pass {done + 1} of {passes}: loss {np.mean(losses):.3f}", flush=True)
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="LibriSpeech's train-clean-5, or a larger part")
    parser.add_argument("soundfont", type=Path, help="FluidR3_GM.sf2, to make music with")
    parser.add_argument("--labels", type=Path, default=Path("resources/segmenter-labels"))
    parser.add_argument("--hold-out", nargs="*", default=[], metavar="SPEAKER")
    parser.add_argument("--passes", type=int, default=24)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()

    torch.manual_seed(0)
    sentences = [
        Sentence.read(audio, labels)
        for audio, labels in aligned_sentences(arguments.folder, arguments.labels)
        if audio.name.split("-")[0] not in arguments.hold_out
    ]
    if not sentences:
        parser.error(f"{arguments.folder} holds no sentences in LibriSpeech's layout")
    print(f"{len(sentences)} sentences", flush=True)
    examples = Examples(sentences, Band(arguments.soundfont), np.random.default_rng(0))
    save(arguments.output, version=VERSION, **train(examples, arguments.passes).arrays())


if __name__ == "__main__":
    main()
