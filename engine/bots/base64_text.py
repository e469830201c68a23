"""Base64, at the speed of C on the page too, where `binascii` is written in Python."""

try:
    from ubinascii import a2b_base64, b2a_base64
except ImportError:
    from binascii import a2b_base64, b2a_base64


def to_base64(data: bytes) -> str:
    return str(b2a_base64(data).decode())


def from_base64(text: str) -> bytes:
    """Raises ValueError."""
    data: bytes = a2b_base64(text)
    return data
