"""A built question as a file. docs/internals/formats/built-questions.md describes the format."""

import json
from typing import Any

from dogfight_nb.common.errors import BadFile, DogfightError
from dogfight_nb.common.files import check_version, parse_json
from dogfight_nb.engine.codec import from_json, to_json

from .model import Model

FORMAT = "dogfight_nb.question"
VERSION = 1
MOST_BYTES = 100_000


def to_data(model: Model) -> dict[str, Any]:
    """Return a model as values that are ready for JSON."""
    return {"format": FORMAT, "version": VERSION, **to_json(model)}


def from_data(data: object) -> Model:
    """Return the model that `to_data` wrote, checking every field."""
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise BadFile("That is not a question from the builder. Choose a file that Save wrote.")
    check_version(data.get("version"), VERSION, "That question")
    if not isinstance(data.get("stages"), list) or "ask" not in data:
        raise BadFile("That question is damaged: a part is missing. Open an unedited copy.")
    model = from_json(data, Model, "That question")
    try:
        model.check()
    except DogfightError as error:
        raise BadFile(f"That question cannot be opened. {error}") from error
    return model


def write_model(model: Model) -> bytes:
    """Return the content of a model's file."""
    return (json.dumps(to_data(model), ensure_ascii=False, indent=1) + "\n").encode()


def read_model(content: bytes) -> Model:
    """Return the model in a file's content."""
    if len(content) > MOST_BYTES:
        raise BadFile(
            f"That is too large for a built question, which takes at most {MOST_BYTES:,} bytes."
        )
    return from_data(parse_json(content))
