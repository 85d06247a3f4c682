"""Part of every cache of flags. The first part is a digest of this package, which a test keeps true."""

import unicodedata

VERSION = f"48022af1f075/{unicodedata.unidata_version}"
