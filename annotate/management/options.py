"""Options that several commands take."""

import argparse
from collections.abc import Collection
from pathlib import Path

from models_app.causal.pairs import MEANINGS
from models_app.core.model_files import require_empty_folder, require_writable_folder

# LightGBM takes a signed 32-bit seed.
SEEDS = range(2**31)


def add_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--model", type=Path, metavar="DIR", help="a trained model, instead of the starter"
    )


def add_meaning(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--meaning",
        choices=MEANINGS,
        help='which starter to use, by what it takes "causal" to mean; default: stated',
    )


def add_columns(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--columns",
        type=columns,
        metavar="FIELD=COLUMN,...",
        help="which column holds which field, such as text=Body,id=No",
    )


def columns(written: str) -> dict[str, str]:
    choices = [one.partition("=") for one in written.split(",")]
    if not all(sign for _, sign, _ in choices):
        raise argparse.ArgumentTypeError("write FIELD=COLUMN, such as text=Body")
    return {name.strip().lower(): column.strip() for name, _, column in choices}


def add_training(parser: argparse.ArgumentParser, recipes: Collection[str]) -> None:
    parser.add_argument(
        "--recipe",
        default="fast",
        metavar="NAME[,SETTING=VALUE...]",
        help=f"default: fast; one of {', '.join(recipes)}",
    )
    parser.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="a new or empty folder for the model"
    )
    parser.add_argument(
        "--base",
        "--model",
        metavar="DIR",
        help='a model to build on, or "starter"; without it, training starts from nothing',
    )
    parser.add_argument("--seed", type=seed, default=0, metavar="N", help="default: 0")


def seed(written: str) -> int:
    if int(written) not in SEEDS:
        raise argparse.ArgumentTypeError(f"must be from 0 to {SEEDS[-1]}")
    return int(written)


def checkpoints_beside(out: Path) -> Path:
    return out.with_name(f".{out.name}.checkpoints")


def require_writable(out: Path) -> None:
    """Find out before training, not after it, that the model could not be saved."""
    require_empty_folder(out)
    nearest = next(folder for folder in out.resolve().parents if folder.exists())
    require_writable_folder(nearest, out)
