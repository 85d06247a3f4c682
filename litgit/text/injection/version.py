"""Part of every cache of flags. The first part is a digest of this package, which a test keeps true."""

import unicodedata

VERSION = f"fd878864c2c5/{unicodedata.unidata_version}"
