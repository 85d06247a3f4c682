"""Part of every cache of flags. The first part is a digest of this package, which a test keeps true."""

import unicodedata

VERSION = f"0827d5c109aa/{unicodedata.unidata_version}"
