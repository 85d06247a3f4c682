"""Part of every cache of flags. The first part is a digest of this package, which a test keeps true."""

import unicodedata

VERSION = f"8649fbd1a52d/{unicodedata.unidata_version}"
