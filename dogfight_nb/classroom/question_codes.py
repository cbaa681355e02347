"""A built question as bytes in a code, and as a code of its own."""

import json
import zlib

from dogfight_nb.builder.file import MOST_BYTES, read_model, to_data
from dogfight_nb.builder.model import Model
from dogfight_nb.common.errors import BadOption

from . import codes


def pack_model(model: Model) -> bytes:
    """Return a question and its quiz, compressed."""
    text = json.dumps(to_data(model), ensure_ascii=False, separators=(",", ":"))
    return zlib.compress(text.encode(), 9)


def unpack_model(packed: bytes) -> tuple[Model, bytes]:
    """Return the question that `pack_model` wrote, and whatever bytes follow it."""
    stream = zlib.decompressobj()
    try:
        content = stream.decompress(packed, MOST_BYTES + 1)
    except zlib.error:
        raise codes.damaged() from None
    if not stream.eof and len(content) <= MOST_BYTES:
        raise codes.damaged()
    return read_model(content), stream.unused_data


def question_code(model: Model) -> str:
    """Return a code that opens a built question in anyone's lab."""
    code = codes.seal("Q", (), (), pack_model(model))
    if len(code) > codes.LONGEST_CODE:
        raise BadOption("This question is too large for a code. Save it, and hand out the file.")
    return code


def question_from(code: str) -> Model:
    """Return the question in a code that `question_code` wrote."""
    model, rest = unpack_model(codes.unseal(code, "Q", ())[1])
    if rest:
        raise codes.damaged()
    return model
