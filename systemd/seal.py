"""Seals the hub's certificate with the hub's password, which comes on standard input: `seal.py FILE`.

A certificate ends with 32 bytes of its signature, which proves nothing when it is self-made. They are
replaced by an HMAC of all the bytes before them. `kiosk/records/sync/connection.py` checks that seal.
"""

import hmac
import ssl
import sys
from pathlib import Path

file = Path(sys.argv[1])
password = sys.stdin.buffer.read().removesuffix(b"\n")
body = ssl.PEM_cert_to_DER_cert(file.read_text(encoding="ascii"))[:-32]
file.write_text(ssl.DER_cert_to_PEM_cert(body + hmac.digest(password, body, "sha256")), encoding="ascii")
