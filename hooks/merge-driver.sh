# litgit's merge driver. `litgit hooks install` puts these lines, joined into one, into git's configuration.
# git quotes what it fills in at the end: the markers' size, base, ours, theirs, the path and three labels.
litgit_merge() {
    size=$1; shift;
    python=@PYTHON@;
    before=$(git hash-object --no-filters -- "$2");
    # A failure counts as a conflict only if litgit has written one. Otherwise the next way is tried.
    if [ -x "$python" ]; then
        "$python" -P -c 'import sys, importlib.util as u; u.find_spec("litgit") or sys.exit(127);
            from litgit.cli import main; sys.exit(main(sys.argv[1:]))'
            reconcile --marker-size "$size" -- "$@" && return 0;
        [ "$before" = "$(git hash-object --no-filters -- "$2")" ] || return 1;
    fi;
    if command -v litgit >/dev/null 2>&1; then
        litgit reconcile --marker-size "$size" -- "$@" && return 0;
        [ "$before" = "$(git hash-object --no-filters -- "$2")" ] || return 1;
    fi;
    echo "litgit is gone or has failed, so git merges this file by lines." >&2;
    git merge-file --marker-size="$size" -L ours -L base -L theirs -- "$2" "$1" "$3" || return 1;
};
litgit_merge %L %O %A %B %P %S %X %Y
