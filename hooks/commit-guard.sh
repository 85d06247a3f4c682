#!/bin/sh
# litgit's guard. `litgit hooks install` wrote this file, and `litgit hooks uninstall` removes it.
hook=@HOOK@
python=@PYTHON@

# The hook that was here before runs first, so that what it stages is checked too.
# The variable ends the loop if that hook has come to call this one.
earlier="$(dirname "$0")-before-litgit/$hook"
if [ -x "$earlier" ] && [ "${LITGIT_CHAINED:-}" != "$PWD/$hook" ]; then
    LITGIT_CHAINED="$PWD/$hook" "$earlier" "$@" || exit $?
fi

# The full path serves editors whose PATH lacks litgit. -P keeps the repository's own files from being imported.
if [ -x "$python" ]; then
    "$python" -P -c '
import sys
try:
    from litgit.cli import main
except ImportError:
    sys.exit(127)
sys.exit(main(sys.argv[1:]))' check --staged --every-corpus --quiet
    status=$?
    [ "$status" -ne 127 ] && exit "$status"
fi

if command -v litgit >/dev/null 2>&1; then
    exec litgit check --staged --every-corpus --quiet
fi

printf '%s\n' >&2 \
    "litgit is gone, so this commit cannot be checked and is refused." \
    "It is no longer installed for $python, and it is not on the PATH." \
    "Install it again and run 'litgit hooks install', or delete $0." \
    "To commit once without the checks: git commit --no-verify"
exit 1
