"""Result codes, written from their description and with none of the program's code."""

import base64
import zlib
from datetime import date

DAY = date(2027, 1, 8)
_CROCKFORD = bytes.maketrans(b"ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", b"0123456789ABCDEFGHJKMNPQRSTVWXYZ")


def sealed(body):
    whole = zlib.crc32(body).to_bytes(4) + len(body).to_bytes(2) + body
    digits = base64.b32encode(whole).translate(_CROCKFORD).decode().rstrip("=")
    return "-".join(["KNX1", *(digits[at : at + 8] for at in range(0, len(digits), 8))])


def code(homework, children, day=DAY, device=1):
    """`children` has the marks of each name."""

    def text(words):
        return bytes([len(words.encode())]) + words.encode()

    body = bytes([homework.is_lesson]) + bytes.fromhex(homework.key) + text(homework.title)
    body += bytes([len(homework.numbers), *homework.numbers * homework.is_lesson])
    body += (day - date(1970, 1, 1)).days.to_bytes(2)
    for name, marks in children.items():
        halves = "".join(f"{mark + 1:x}" for mark in marks)
        body += device.to_bytes(2) + text(name) + bytes.fromhex(halves + "0" * (len(marks) % 2))
    return sealed(body)
