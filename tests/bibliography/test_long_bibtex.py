"""A long file is read on two cores, where the process can be copied."""

import sys

from harness import Place

SCRIPT = r"""
from litgit.bibliography.bibtex import reading
entry = r"@incollection{k%d, title={The \emph{%d}th}, author={M{\"u}ller, K.}, crossref={b}, groups={G}, ids={x%d}}"
text = "@book{b, title={Tides}, year={19xx}}\n@book{broken, title={\n" + "\n".join(entry % (n, n, n) for n in range(9))
alone = reading.read_bibtex(text)
reading._WORTH_TWO_CORES = 1
print(len(alone.entries), reading.read_bibtex(text) == alone)
"""


def test_two_cores_read_what_one_does(tmp_path):
    assert Place(tmp_path).run(sys.executable, "-c", SCRIPT).stdout.split() == ["11", "True"]
