"""Part of every cache of flags. The first part is a digest of this package, which a test keeps true."""

import unicodedata

VERSION = f"995dd292b1d1/{unicodedata.unidata_version}"
