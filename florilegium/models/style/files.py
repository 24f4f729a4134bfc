"""Style models on disk: one safetensors file, with the card and the vocabulary in its header."""

import json
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from florilegium.models.style.calibration import Curve
from florilegium.models.style.features import Vocabulary
from florilegium.models.style.format_1 import LinearEncoder
from florilegium.models.style.member import Encoder, Length, Member
from florilegium.models.style.model import Card, Model
from florilegium.models.style.network import StyleNetwork
from florilegium.models.style.paper_network import PaperEncoder
from florilegium.models.style.standardising import Scaler
from florilegium.schema.errors import InputError
from florilegium.schema.style import Basis

FORMAT = "florilegium-style/3"
FORMAT_1 = "florilegium-style/2"
"""What the first released format calls itself."""
SHIPPED_MODEL = Path(__file__).with_name("default.safetensors")

_IN_BYTES = ("nuisance", "centroids", "voters", "drifts")
"""The large matrices, which lose nothing that can be measured when each row is rounded to 8 bits."""
_PREFIXES = {StyleNetwork: "encoder", PaperEncoder: "network", LinearEncoder: "profiler"}

_Tensors = dict[str, NDArray[Any]]
_Holder = TypeVar("_Holder", Curve, Scaler, StyleNetwork, PaperEncoder, LinearEncoder)


def _packed(holder: Curve | Scaler | Encoder, prefix: str) -> _Tensors:
    tensors: _Tensors = {}
    for name, value in vars(holder).items():
        if name in _IN_BYTES:
            step = np.maximum(np.abs(value).max(axis=1, keepdims=True), 1e-12) / 127
            tensors |= {f"{prefix}.{name}": np.round(value / step).astype(np.int8), f"{prefix}.{name}.step": step}
        elif isinstance(value, Scaler):
            tensors |= _packed(value, prefix)
        elif isinstance(value, np.ndarray):
            tensors[f"{prefix}.{name}"] = value
    return tensors


def _unpacked(kind: type[_Holder], tensors: _Tensors, prefix: str, **others: Any) -> _Holder:
    keys = {field.name: f"{prefix}.{field.name}" for field in fields(kind) if field.name not in others}
    arrays: dict[str, Any] = {name: tensors[key] * tensors.get(f"{key}.step", 1) for name, key in keys.items()}
    return kind(**arrays, **others)


def model_bytes(model: Model) -> bytes:
    tensors: _Tensors = {"rates": model.vocabulary.rates}
    for number, member in enumerate(model.members):
        tensors |= _packed(member.encoder, f"{number}.{_PREFIXES[type(member.encoder)]}")
        tensors |= {f"{number}.{basis.name}.fits": fits for basis, fits in member.regressions.items()}
        for length, curve in member.curves.items():
            tensors |= _packed(curve, f"{number}.{length.name}")
    # One entry, since the library writes several in no fixed order, and the same model should have the same bytes.
    header = {"format": FORMAT, "card": model.card.model_dump(), "vocabulary": model.vocabulary.families}
    if model.vocabulary.names is not None:
        header["names"] = sorted(model.vocabulary.names)
    contiguous = {key: np.ascontiguousarray(tensor) for key, tensor in tensors.items()}
    return save(contiguous, {"florilegium": json.dumps(header, ensure_ascii=False, separators=(",", ":"))})


def _encoder(card: Card, tensors: _Tensors, number: int) -> Encoder:
    at = {kind: f"{number}.{prefix}" for kind, prefix in _PREFIXES.items()}
    if card.network:
        return _unpacked(PaperEncoder, tensors, at[PaperEncoder], distance=card.network.distance)
    if f"{at[StyleNetwork]}.mean" in tensors:
        return _unpacked(StyleNetwork, tensors, at[StyleNetwork], scaler=_unpacked(Scaler, tensors, at[StyleNetwork]))
    # Format 1 keeps the weights of a pair alone beside its curve. Its other weights and curves are not used.
    weights = tensors.get(f"{number}.SAMPLES.weights", tensors.get(f"{at[LinearEncoder]}.weights"))
    scaler = _unpacked(Scaler, tensors, at[LinearEncoder])
    return _unpacked(LinearEncoder, tensors, at[LinearEncoder], scaler=scaler, weights=weights)


def _member(card: Card, tensors: _Tensors, number: int) -> Member:
    lengths = [each for each in Length if each is Length.SAMPLES or f"{number}.{each.name}.distances" in tensors]
    curves = {length: _unpacked(Curve, tensors, f"{number}.{length.name}") for length in lengths}
    fits = {basis: tensors[key] for basis in Basis if (key := f"{number}.{basis.name}.fits") in tensors}
    return Member(_encoder(card, tensors, number), curves, fits)


def read_model(path: Path) -> Model:
    try:
        with safe_open(path, "numpy") as file:
            header = json.loads((file.metadata() or {})["florilegium"])
            if header["format"] not in (FORMAT, FORMAT_1):
                raise InputError(path, f"has the format {header['format']}, which is not known; upgrade Florilegium")
            tensors = {key: file.get_tensor(key) for key in file.keys()}  # noqa: SIM118 - the file is no dict
        card = Card.model_validate(header["card"])
        members = tuple(_member(card, tensors, number) for number in range(len(card.seeds)))
        names = frozenset(header["names"]) if "names" in header else None
        return Model(card, Vocabulary(header["vocabulary"], tensors["rates"], names), members)
    except (SafetensorError, OSError, LookupError, TypeError, ValueError) as error:
        raise InputError(path, "is not a style model; name one that `authorship train` saved") from error
