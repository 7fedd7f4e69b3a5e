"""A game file's text, made small and safe enough to travel in a link."""

import base64
import zlib

from pannine.rules.errors import InputError
from pannine.rules.files.reading import MAX_FILE_BYTES
from pannine.rules.language import tr

# Links lose a final "_" as they lose a full stop, so the text ends with a letter.
_END = "z"


def pack(text: str) -> str:
    """The text deflated, in URL-safe base 64."""
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=") + _END


def unpack(packed: str) -> str:
    """The text that `pack` was given. What would inflate past the limit is refused early."""
    inflater = zlib.decompressobj()
    try:
        deflated = base64.urlsafe_b64decode(packed.removesuffix(_END) + "==")
        content = inflater.decompress(deflated, MAX_FILE_BYTES + 1)
        if inflater.eof and len(content) <= MAX_FILE_BYTES:
            return content.decode()
    except (ValueError, zlib.error):
        content = b""
    if len(content) > MAX_FILE_BYTES:
        raise InputError(
            tr(
                "The link's game is larger than the limit of {most} bytes.",
                most=f"{MAX_FILE_BYTES:,}",
            )
        )
    raise InputError(tr("The link's game is damaged: the link may have been cut short."))
