from="${INSTALL_FROM:-${LITGIT_INSTALL_FROM:-}}"
if ! printf '%s\n' "$from" | grep -Eq '^git\+(https|ssh|file)://[^ ]+@([0-9a-f]{40}|[0-9a-f]{64})$'; then
  echo "Say where litgit comes from: set INSTALL_FROM in this job's file, or the CI variable" >&2
  echo "LITGIT_INSTALL_FROM, to git+https://HOST/PATH@COMMIT, with the commit's whole id." >&2
  exit 2
fi
python -I -m pip install --quiet --disable-pip-version-check "$from"
