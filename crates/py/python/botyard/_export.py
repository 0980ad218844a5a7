"""A small network as a metered bot."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from _botyard import native
from botyard._arguments import one_of
from botyard._bots import Encoding, encode
from botyard._rig import Rig

Activation = Literal["tanh", "relu", "linear"]

# network.wat has room for this many values in a layer.
WIDEST_LAYER = 1024
# It then answers within one of laser's ticks, and so plays as it did in the environment.
MOST_WEIGHTS = 150_000


def export(
    game: str,
    layers: Sequence[tuple[ArrayLike, ArrayLike]],
    path: str | os.PathLike[str],
    *,
    activation: Activation = "tanh",
    output: Activation = "linear",
    actions: Encoding = "continuous",
    frame_skip: int = 1,
    setup: Mapping[str, Any] | None = None,
) -> Path:
    """Writes a `.wasm` bot. Each layer is `(weight, bias)`, and gives `weight @ x + bias`, as in PyTorch.

    For discrete actions the last layer has a score for each value of each choice, and the best are taken.
    """
    if (path := Path(path)).suffix != ".wasm":
        raise ValueError(f"the bot's name must end in .wasm, and {path} does not")
    for name, value in (("activation", activation), ("output", output)):
        one_of(name, value, "tanh", "relu", "linear")
    rig = Rig(game, actions=actions, frame_skip=frame_skip, setup=setup)
    rig.batch()  # It checks the setup.
    choices = list(rig.game.choices.values()) if rig.is_discrete else []

    checked, width, count = [], len(rig.game.features), 0
    for index, layer in enumerate(layers):
        weight, bias = (np.asarray(part, np.float32) for part in layer)
        if bias.ndim != 1 or weight.shape != (len(bias), width) or not 1 <= len(bias) <= WIDEST_LAYER:
            raise ValueError(
                f"layer {index} takes {width} numbers, so it needs a weight of shape (N, {width}) and a "
                f"bias of shape (N,), with N up to {WIDEST_LAYER}; it has {weight.shape} and {bias.shape}"
            )
        if not (np.isfinite(weight).all() and np.isfinite(bias).all()):
            raise ValueError(f"layer {index} holds a NaN or an infinity")
        width, count = len(bias), count + weight.size + bias.size
        checked.append((weight.tolist(), bias.tolist(), output if index == len(layers) - 1 else activation))
    outputs = sum(choices) or len(rig.game.controls)
    if not checked or width != outputs:
        raise ValueError(f"the last layer must give {outputs} numbers for {actions} actions in {game}")
    if count > MOST_WEIGHTS:
        raise ValueError(f"the network has {count:,} weights, and may have {MOST_WEIGHTS:,}")
    greeting = encode({**(setup or {}), "encoding": actions})
    path.write_bytes(native.assemble_network(game, checked, choices, rig.frame_skip, greeting))
    return path
