"""The distances that options name. They stand apart so that `--help` can list them without loading pydantic."""

from enum import StrEnum


class Distance(StrEnum):
    SNR = "snr"
    MANHATTAN = "manhattan"
    L2 = "l2"


class ClusterMeasure(StrEnum):
    """What a dendrogram can be built on."""

    MODEL = "model"
    BURROWS = "burrows"
    COSINE = "cosine"
