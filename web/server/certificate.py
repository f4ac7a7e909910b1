"""The self-signed certificate for HTTPS, without which a phone's browser lends no camera."""

import os
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

# Apple's devices refuse one that is valid for more than 825 days.
LIFETIME = timedelta(days=800)
# For a phone whose clock is behind, and for an evening that has only just begun.
_MARGIN = timedelta(days=2)


def provide_certificate(path: Path, address: str) -> str:
    """See that `path` holds a key and a certificate for `address`, and give its fingerprint.

    One that serves is kept, because phones must accept each new one. Raises `OSError`.
    """
    certificate = _usable(path, address) or _make(path, address)
    return certificate.fingerprint(hashes.SHA256()).hex(" ").upper()


def _usable(path: Path, address: str) -> x509.Certificate | None:
    try:
        pem = path.read_bytes()
        certificate = x509.load_pem_x509_certificate(pem)
        key = serialization.load_pem_private_key(pem, password=None)
        names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except (FileNotFoundError, ValueError, TypeError, x509.ExtensionNotFound):
        return None
    serves = (
        key.public_key() == certificate.public_key()
        and IPv4Address(address) in names.get_values_for_type(x509.IPAddress)
        and datetime.now(UTC) + _MARGIN < certificate.not_valid_after_utc
    )
    return certificate if serves else None


def _make(path: Path, address: str) -> x509.Certificate:
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Juse")])  # Not for readers
    addresses = [x509.IPAddress(IPv4Address(each)) for each in {address, "127.0.0.1"}]
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - _MARGIN)
        .not_valid_after(now + LIFETIME)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost"), *addresses]), False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), False)
        # Somebody who installs it on a phone trusts it for no other site.
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.unlink(missing_ok=True)
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(secret + certificate.public_bytes(pem))
    return certificate
