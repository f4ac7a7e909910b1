"""Train or export the finder or the reader."""

import argparse
import sys
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch

from juse.datasets.art import CUT_OUT_HANDS, OWN_SHARE, Art
from juse.datasets.glyphs import find_fonts
from juse.datasets.shapes import Rng, pick
from juse.datasets.yolo import add_cards, cut_scene, read_yolo
from juse.models.training import fitting
from juse.models.training.examples import Arrays
from juse.models.training.export import export
from juse.models.training.finder import FinderNetwork
from juse.models.training.quantize import EXAMPLES, quantize
from juse.models.training.reader import ReaderNetwork

NETWORKS: dict[str, type[FinderNetwork | ReaderNetwork]] = {
    "finder": FinderNetwork,
    "reader": ReaderNetwork,
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m juse.models.training", description=__doc__)
    parser.add_argument("network", choices=NETWORKS)
    add = parser.add_argument
    add(
        "--art",
        type=Path,
        nargs="*",
        default=[],
        help="folders of decks, backs, surfaces, hands and things",
    )
    add(
        "--hold-out",
        nargs="*",
        default=[],
        metavar="NAME",
        help="decks, hands or rooms not to train on, where * stands for any letters",
    )
    add("--data", type=Path, help="a folder of your own photos with YOLO labels")
    add("--fonts", type=Path, help="a folder of fonts for the drawn decks")
    add("--start", type=Path, help="a checkpoint to go on from")
    add("--minutes", type=float, default=90, help="how long to train; 0 only exports (default 90)")
    add("--rate", type=float, default=0.004, help="the greatest learning rate (default 0.004)")
    add("--bfloat16", action="store_true", help="1.7 times faster where the hardware has it")
    add("--batch", type=int, help="pictures to a step (default 12 and 64, which suit a CPU)")
    add("--workers", type=int, default=0, help="processes that make pictures (not on Windows)")
    add("--seed", type=int, default=0)
    add("--threads", type=int, default=torch.get_num_threads())
    add("--out", type=Path, default=Path("runs"), help="where to write (default runs)")
    options = parser.parse_args()
    for path in (*options.art, options.fonts, options.data, options.start):
        if path and not path.exists():
            parser.error(f"{path} does not exist")

    cv2.setNumThreads(1)
    torch.set_num_threads(options.threads)
    torch.manual_seed(options.seed)
    torch.set_flush_denormal(True)
    options.out.mkdir(parents=True, exist_ok=True)
    checkpoint = options.out / f"{options.network}.pt"
    network: FinderNetwork | ReaderNetwork = NETWORKS[options.network]()
    if options.start:
        fitting.load(network, options.start)
    art = Art(find_fonts(options.fonts) if options.fonts else ())
    for folder in options.art:
        art.add_folder(folder, skip=options.hold_out)
    photos = read_yolo(options.data) if options.data else []
    add_cards(art, photos)

    def example(rng: Rng) -> Any:
        if photos and isinstance(network, FinderNetwork) and rng.random() < OWN_SHARE:
            return cut_scene(rng, pick(rng, photos), FinderNetwork.input_size[0])
        return network.example(rng, art)

    def make(rng: Rng, worker: int) -> Arrays:
        art.first_hand = (options.seed * 100 + worker) * CUT_OUT_HANDS
        return network.arrays(example(rng))

    if options.minutes > 0:
        batch_size = options.batch or network.batch_size
        run = fitting.Run(
            options.minutes,
            options.rate,
            batch_size,
            options.workers,
            options.seed,
            options.bfloat16,
        )
        fitting.fit(network, make, checkpoint, run)
        fitting.load(network, checkpoint)
    exact, target = checkpoint.with_suffix(".float.onnx"), checkpoint.with_suffix(".onnx")
    print(f"Wrote {exact}, within {export(network, exact):.1g} of PyTorch.")
    rng = np.random.default_rng(options.seed)
    quantize(exact, target, [example(rng).picture for _ in range(EXAMPLES[options.network])])
    print(f"Wrote {target}, in 8 bits.")


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError) as error:
        sys.exit(str(error))
