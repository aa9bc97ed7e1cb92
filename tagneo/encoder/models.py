"""The pretrained sentence models, and how their files are fetched and checked."""

import hashlib
import os
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tagneo.errors import TagneoError
from tagneo.progress import note

DIMENSIONS = 384

_SECONDS_TO_ANSWER = 8
_MINUTES_BETWEEN_TRIES = 10


class ModelUnavailableError(TagneoError):
    """The model cannot be used. Callers go on without it, and pass this message to the user."""


@dataclass(frozen=True)
class ModelFile:
    """One file of a model, with the checksum that a download must have."""

    name: str
    sha256: str


@dataclass(frozen=True)
class SentenceModel:
    """A model on the Hugging Face Hub, at a fixed commit."""

    name: str
    repository: str
    commit: str
    tokenizer: ModelFile
    weights: ModelFile

    def fetch(self, file: ModelFile, cache_folder: Path) -> Path:
        """Return the path of one of its files, which is downloaded only the first time."""
        from huggingface_hub import try_to_load_from_cache

        known = try_to_load_from_cache(self.repository, file.name, revision=self.commit)
        path = Path(known) if isinstance(known, str) else self._download(file, cache_folder)
        with path.open("rb") as stream:
            if hashlib.file_digest(stream, "sha256").hexdigest() != file.sha256:
                raise ModelUnavailableError(
                    f"The sentence model in {path.resolve()} has the wrong checksum."
                    " Delete that file to have it downloaded again."
                )
        return path

    def _download(self, file: ModelFile, cache_folder: Path) -> Path:
        from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

        problem = f"The sentence model {self.repository} could not be downloaded"
        failure = cache_folder / f"{self.name}-model-failed"
        if failure.exists() and time.time() - failure.stat().st_mtime < 60 * _MINUTES_BETWEEN_TRIES:
            raise ModelUnavailableError(
                f"{problem}. It is tried again after {_MINUTES_BETWEEN_TRIES} minutes."
            )
        try:
            # The download itself tries again and again, so first see whether anything answers.
            address = hf_hub_url(self.repository, file.name, revision=self.commit)
            size = get_hf_file_metadata(address, token=False, timeout=_SECONDS_TO_ANSWER).size
            if file == self.weights:
                megabytes = f" ({size / 1e6:.0f} MB)" if size else ""
                note(f"Downloading the sentence model {self.repository}{megabytes}, once.")
            return Path(
                hf_hub_download(self.repository, file.name, revision=self.commit, token=False)
            )
        except Exception as error:  # the client raises its HTTP library's errors as well as its own
            with suppress(OSError):
                cache_folder.mkdir(parents=True, exist_ok=True)
                failure.touch()
            raise ModelUnavailableError(f"{problem} ({type(error).__name__}).") from error


def turned_off() -> bool:
    """Whether the user has asked that no model be downloaded or used."""
    return os.environ.get("TAGNEO_MODELS", "").strip().lower() in (
        "off",
        "0",
        "no",
        "false",
        "none",
    )


ENGLISH = SentenceModel(
    "english",
    "Xenova/all-MiniLM-L6-v2",
    "751bff37182d3f1213fa05d7196b954e230abad9",
    ModelFile("tokenizer.json", "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"),
    ModelFile(
        "onnx/model_quantized.onnx",
        "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    ),
)
MULTILINGUAL = SentenceModel(
    "multilingual",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    ModelFile("tokenizer.json", "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8"),
    ModelFile(
        "model.safetensors", "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"
    ),
)


def model_for(*languages: str) -> SentenceModel:
    """Choose the model for one portal's language, or for several portals to be compared."""
    return ENGLISH if set(languages) <= {"en"} else MULTILINGUAL
