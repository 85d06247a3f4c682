"""Part of every cache of flags. The first part is a digest of this package, which a test keeps true."""

import unicodedata

VERSION = f"450cd9f27c11/{unicodedata.unidata_version}"
