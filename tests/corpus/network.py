"""The tagger's network, for training. The reader's `tagger` module runs the same one with NumPy."""

import random

import numpy as np
import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from torch.nn.utils.rnn import pad_sequence

from intake.triage.reading.meaning import DIMENSIONS
from intake.triage.reading.offline.features import SLOTS
from intake.triage.reading.offline.tagger import TAGS
from tests.corpus.examples import UNLABELLED

WIDTH, MEMORY, BATCH, RATE = 128, 96, 32, 4e-3
# The share of examples that are shown with no meanings, for offices that have no embedding model.
WITHOUT_MEANINGS = 0.1


class Network(nn.Module):
    def __init__(self):
        super().__init__()
        self.meaning = nn.Linear(DIMENSIONS, WIDTH, bias=False)
        self.features = nn.EmbeddingBag(SLOTS, WIDTH, mode="sum", padding_idx=0)
        nn.init.zeros_(self.features.weight)
        self.lstm = nn.LSTM(WIDTH, MEMORY, batch_first=True, bidirectional=True)
        self.out = nn.Linear(WIDTH + 2 * MEMORY, len(TAGS) + 1)

    def forward(self, meanings, features):
        written = self.features(features.flatten(0, 1)).unflatten(0, features.shape[:2])
        state = _dropped(torch.relu(self.meaning(meanings) + written), 0.2)
        return self.out(_dropped(torch.cat([state, self.lstm(state)[0]], -1), 0.2))

    def weights(self):
        found = {"meaning": self.meaning.weight.T, "features": self.features.weight}
        found |= {"out": self.out.weight.T, "out_bias": self.out.bias}
        for way, end in (("ahead", "l0"), ("back", "l0_reverse")):
            own = {name.removesuffix(f"_{end}"): value for name, value in self.lstm.named_parameters()}
            found[f"{way}_input"], found[f"{way}_hidden"] = own["weight_ih"].T, own["weight_hh"].T
            found[f"{way}_bias"] = own["bias_ih"] + own["bias_hh"]
        return {name: value.detach().numpy().astype(np.float16) for name, value in found.items()}


def learn(examples, epochs, seed=0):
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    chance, network = random.Random(seed), Network()
    batches = [batch for _ in range(epochs) for batch in _batches(examples, chance)]
    optimiser = torch.optim.AdamW(network.parameters(), RATE, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, total_steps=len(batches), pct_start=0.15)
    for batch in batches:
        meanings, features, tags, opens = _tensors(batch)
        shown = (torch.rand(len(batch), 1, 1) > WITHOUT_MEANINGS) & (torch.rand(*tags.shape, 1) > 0.05)
        scores = network(_dropped(meanings, 0.2) * shown, features * (torch.rand(features.shape) > 0.05))
        loss = cross_entropy(
            scores[..., :-1].flatten(0, 1), tags.flatten(), reduction="sum", label_smoothing=0.01
        )
        labelled = tags != UNLABELLED
        loss += 0.5 * binary_cross_entropy_with_logits(
            scores[..., -1][labelled], opens[labelled], reduction="sum"
        )
        optimiser.zero_grad()
        (loss / (40 * BATCH)).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimiser.step()
        schedule.step()
    return network.weights()


def _dropped(values, share):
    """Dropout with one mask for all the words of a request, which costs far less to draw."""
    return values * (torch.rand(len(values), 1, values.shape[-1]) > share) / (1 - share)


def _batches(examples, chance):
    """Of like lengths, so that there is next to no padding."""
    ordered = sorted(examples, key=lambda example: (len(example.tags), chance.random()))
    batches = [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]
    return chance.sample(batches, len(batches))


def _tensors(batch):
    def padded(arrays, padding=0):
        return pad_sequence(
            [torch.from_numpy(one) for one in arrays], batch_first=True, padding_value=padding
        )

    most = max(one.features.shape[1] for one in batch)
    features = (np.pad(one.features, ((0, 0), (0, most - one.features.shape[1]))) for one in batch)
    return (
        padded(one.meanings for one in batch).float(),
        padded(features).long(),
        padded((one.tags for one in batch), UNLABELLED),
        padded(one.opens for one in batch).float(),
    )
