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
run_litgit() {
    if [ -x "$python" ]; then
        "$python" -P -c '
import gc, sys
try:
    from litgit.cli import main
except ImportError:
    sys.exit(127)
status = main(sys.argv[1:])
gc.freeze()  # spares Python a last search for garbage
sys.exit(status)' "$@"
        status=$?
        [ "$status" -ne 127 ] && return "$status"
    fi
    command -v litgit >/dev/null 2>&1 || return 127
    litgit "$@"
}

exists() {
    git rev-parse --quiet --verify "$1" >/dev/null
}

# After a merge or a rebase, say which works are now there twice. Other commits start no Python for this.
tell_arrivals() {
    exists "$1" && run_litgit arrivals --quiet "$1"
    [ $? -eq 127 ] && echo "litgit is gone, so nothing has looked for works that were added twice." >&2
    exit 0
}

case $hook in
post-merge) tell_arrivals ORIG_HEAD ;;
post-rewrite) [ "${1:-}" = rebase ] && tell_arrivals ORIG_HEAD; exit 0 ;;
post-commit) exists HEAD^2 && tell_arrivals HEAD^; exit 0 ;; # git runs no post-merge after a conflict
esac

run_litgit check --staged --every-corpus --quiet
verdict=$?
if [ "$verdict" -eq 1 ] && { [ "$hook" = pre-merge-commit ] || exists MERGE_HEAD; }; then
    run_litgit arrivals --quiet --merging
fi
[ "$verdict" -ne 127 ] && exit "$verdict"

printf '%s\n' >&2 \
    "litgit is gone, so this commit cannot be checked and is refused." \
    "It is no longer installed for $python, and it is not on the PATH." \
    "Install it again and run 'litgit hooks install', or delete $0." \
    "To commit once without the checks: git commit --no-verify"
exit 1
