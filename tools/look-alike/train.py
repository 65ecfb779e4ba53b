"""Step 3: train.py WORK OUTPUT [EPOCHS]. Learns the network that embedding.ts runs. Needs NumPy.

Each label has a direction, and the loss is the cross-entropy of the cosines with those directions. Size and position
are added to the cosines, so that the network is not asked to tell o from O.
"""
import sys
from pathlib import Path

import numpy as np

SIZES = [802, 384, 256, 96]
BATCH, STRANGERS, SHARPNESS, MARGIN = 128, 96, 18, 0.08
ALPHABETS_A_STEP = 4

work, output = Path(sys.argv[1]), Path(sys.argv[2])
epochs = int(sys.argv[3]) if len(sys.argv) > 3 else 16
rng = np.random.default_rng(1)
f32 = np.float32

features = np.fromfile(work / "features.u8", np.uint8).reshape(-1, SIZES[0])
samples = np.fromfile(work / "samples.f32", f32).reshape(-1, 5)
alphabet, label, box = samples[:, 0].astype(int), samples[:, 1].astype(int), samples[:, 2:]
labels = label.max() + 1
seen = np.bincount(label, minlength=labels)
usual_box = np.stack([np.bincount(label, box[:, i], labels) / np.maximum(seen, 1) for i in range(3)], 1).astype(f32)
members = [np.flatnonzero(alphabet == a) for a in range(alphabet.max() + 1)]
classes = [np.unique(label[rows]) for rows in members]
share = np.array([len(rows) for rows in members]) / len(label)
mean = (features[::20].mean(0) / 100).astype(f32)

weights = [(rng.standard_normal((a, b)) * np.sqrt(2 / a)).astype(f32) for a, b in zip(SIZES, SIZES[1:])]
biases = [np.zeros(b, f32) for b in SIZES[1:]]
directions = (rng.standard_normal((labels, SIZES[-1])) * 0.03).astype(f32)
parameters = weights + biases
moments = [(np.zeros_like(p), np.zeros_like(p)) for p in parameters]
direction_scale = np.zeros((labels, 1), f32)


def unit(rows):
    norm = np.sqrt((rows * rows).sum(1, keepdims=True))
    return rows / norm, norm


def through_unit(gradient, rows, norm):
    return (gradient - rows * (gradient * rows).sum(1, keepdims=True)) / norm


steps = epochs * len(label) // (BATCH * ALPHABETS_A_STEP)
right = []
for step in range(1, steps + 1):
    rate = f32(2.5e-3 * min(step / 150, 1 - step / (steps + 1)))
    chosen = rng.choice(len(members), ALPHABETS_A_STEP, p=share)
    rows = np.concatenate([rng.choice(members[a], BATCH) for a in chosen])
    x = features[rows].astype(f32) * f32(0.01) - mean
    layers = [x * (rng.integers(0, 10, x.shape, np.uint8) > 0) * f32(1 / 0.9)]
    for w, b in zip(weights[:-1], biases):
        layers.append(np.maximum(layers[-1] @ w + b, 0))
    vectors, norms = unit(layers[-1] @ weights[-1] + biases[-1])
    gradient = np.empty_like(vectors)
    for at, a in enumerate(chosen):
        part = slice(at * BATCH, (at + 1) * BATCH)
        rivals = np.union1d(classes[a], label[rng.integers(0, len(label), STRANGERS)])
        targets, lengths = unit(directions[rivals])
        truth = np.arange(BATCH), np.searchsorted(rivals, label[rows[part]])
        logits = vectors[part] @ targets.T * f32(SHARPNESS)
        for side in range(2):
            logits -= np.clip(np.abs(box[rows[part], side, None] - usual_box[rivals, side]) * f32(12) - 1, 0, 2)
        right.append((logits.argmax(1) == truth[1]).mean())
        logits[truth] -= SHARPNESS * MARGIN
        error = np.exp(logits - logits.max(1, keepdims=True))
        error /= error.sum(1, keepdims=True)
        error[truth] -= 1
        gradient[part] = error @ targets
        pull = through_unit(error.T @ vectors[part], targets, lengths)
        direction_scale[rivals] += (pull * pull).mean(1, keepdims=True)
        directions[rivals] -= f32(0.02) * pull / np.sqrt(direction_scale[rivals] + f32(1e-2))
    gradient = through_unit(gradient, vectors, norms)
    weight_gradients, bias_gradients = [], []
    for w, layer in zip(weights[::-1], layers[::-1]):
        weight_gradients.insert(0, layer.T @ gradient)
        bias_gradients.insert(0, gradient.sum(0))
        if layer is not layers[0]:
            gradient = (gradient @ w.T) * (layer > 0)
    # Adam, with decoupled weight decay.
    for p, g, (first, second) in zip(parameters, weight_gradients + bias_gradients, moments):
        first += f32(0.1) * (g - first)
        second += f32(max(0.01, 1 / step)) * (g * g - second)
        p -= rate * (first / (np.sqrt(second) + f32(1e-8)) + f32(0.1) * p)
    if step % (steps // 8) == 0:
        print(f"step {step} of {steps}: {np.mean(right):.3f} right", flush=True)
        right = []

# For each layer: a scale and a bias for each output as float32, then the weights as int8, input after input.
with output.open("wb") as file:
    for at, (w, b) in enumerate(zip(weights, biases)):
        scale = np.abs(w).max(0) / 127
        rounded = np.round(w / scale)
        bias = b - mean @ (rounded * scale) if at == 0 else b
        file.write(scale.astype("<f4").tobytes() + bias.astype("<f4").tobytes() + rounded.astype(np.int8).tobytes())
