"""Training, calibrating and naming style models."""

import hashlib
import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from florilegium.api.authorship.texts import known_works, part_played
from florilegium.api.outputs import OutputFile
from florilegium.models.device import require_ml
from florilegium.models.style.files import SHIPPED_MODEL, model_bytes, read_model
from florilegium.models.style.model import Card, Model, Reading
from florilegium.models.style.paper import train_paper
from florilegium.models.style.training import calibrated, train_default
from florilegium.models.tagging import FAST
from florilegium.schema.errors import RefusedError, UnresolvedError
from florilegium.schema.progress import Progress, silent
from florilegium.schema.selection import Selection
from florilegium.schema.style import DEFAULT_MODEL, Network, Part, Preset
from florilegium.schema.value import Value
from florilegium.store.connection import Store
from florilegium.store.styles import ModelKey
from florilegium.system.files import home_folder

MOST_SEEDS = 100

_SUFFIX = SHIPPED_MODEL.suffix
_NAME = re.compile(r"\w[\w.-]{0,99}")
_RESERVED = (DEFAULT_MODEL, "impostors")


class SavedModel(Value):
    name: str
    file: Path
    card: Card
    left_out: dict[str, int]
    """How many works of the selection were not used, for each reason."""


class NamedModel(NamedTuple):
    key: ModelKey
    model: Model


def _folder() -> Path:
    return home_folder() / "models"


def _file_of(name: str) -> Path:
    if name == DEFAULT_MODEL:
        return SHIPPED_MODEL
    if name.endswith(_SUFFIX):
        return Path(name).expanduser().resolve()
    if not _NAME.fullmatch(name):
        raise RefusedError(
            f"{name!r} cannot name a model. Use letters, digits and hyphens, or a {_SUFFIX} file's path."
        )
    return _folder() / f"{name}{_SUFFIX}"


def named_model(name: str = DEFAULT_MODEL) -> NamedModel:
    """The shipped model, one that was saved under this name, or a `.safetensors` file."""
    if not (file := _file_of(name)).is_file():
        raise UnresolvedError(f"There is no model {name}. `florilegium authorship models` lists them.")
    digest = hashlib.sha256(file.read_bytes()).hexdigest()
    return NamedModel(ModelKey(str(file) if name.endswith(_SUFFIX) else name, digest), _read(file, digest))


@lru_cache(maxsize=2)
def _read(file: Path, digest: str) -> Model:
    return read_model(file)


def authorship_models() -> list[SavedModel]:
    """The shipped model, and those in the `models` folder of the home."""
    names = [DEFAULT_MODEL, *sorted(file.stem for file in _folder().glob(f"*{_SUFFIX}"))]
    return [
        SavedModel(name=name, file=_file_of(name), card=named_model(name).model.card, left_out={}) for name in names
    ]


def _vacant(store: Store, name: str, replace: bool) -> OutputFile:
    if name in _RESERVED:
        raise RefusedError(f"The name {name} is taken by Florilegium's own model. Choose another.")
    if (file := _file_of(name)).exists() and not replace:
        raise RefusedError(f"There is already a model {name}. Choose another name, or replace it with --replace.")
    return OutputFile(file, store, replace)


def _save(model: Model, name: str, output: OutputFile, left_out: dict[str, int]) -> SavedModel:
    with output.opened(holds_work=True) as file:
        file.write(model_bytes(model))
    return SavedModel(name=name, file=Path(output.path), card=model.card, left_out=left_out)


def authorship_train(
    store: Store,
    selection: Selection,
    name: str,
    preset: Preset | str = Preset.DEFAULT,
    network: Network | None = None,
    seeds: Sequence[int] = (0,),
    replace: bool = False,
    progress: Progress = silent,
) -> SavedModel:
    """Train and calibrate a model on the works of known authors, and save it under a name or as a `.safetensors` file.

    `network` changes the settings of the paper's preset. Each seed adds a member, by which agreement is measured.
    """
    require_ml("Training a style model")
    if Preset(preset) is Preset.PAPER:
        network = network or Network()
        if network.tagger != FAST and Path(network.tagger).exists():
            # The model will be used from other folders.
            network = network.model_copy(update={"tagger": str(Path(network.tagger).resolve())})
    elif network:
        raise RefusedError("Those settings belong to the paper's network. Add --preset paper.")
    if not 0 < len(seeds) <= MOST_SEEDS:
        raise RefusedError(f"A model has from 1 to {MOST_SEEDS} seeds, not {len(seeds)}.")
    output = _vacant(store, name, replace)
    known = known_works(store, selection, Reading.for_training(network), progress)
    if network:
        model = train_paper(known.corpus, network, seeds, known.unfiltered, progress)
    else:
        model = train_default(known.corpus, seeds, progress)
    return _save(model, name, output, known.left_out)


def authorship_calibrate(
    store: Store,
    selection: Selection,
    name: str,
    model: str = DEFAULT_MODEL,
    replace: bool = False,
    progress: Progress = silent,
) -> SavedModel:
    """Save a copy of a model whose precisions are those that it has on the selection's works of known authors.

    Works that it was trained on would flatter it, and are left out.
    """
    original, output = named_model(model).model, _vacant(store, name, replace)
    known = known_works(store, selection, original.reading, progress)
    if known.corpus.language != original.card.language:
        raise RefusedError(f"{known.corpus.description} is not in the language of {model}. Train a model on it.")
    works = [each for each in known.corpus.works if part_played(original, known.editions[each.key]) != Part.TRAIN]
    progress("Calibrating", 0, None)
    trained_on = len(known.corpus.works) - len(works)
    left_out = known.left_out | ({"trained on": trained_on} if trained_on else {})
    return _save(calibrated(original, works), name, output, left_out)
