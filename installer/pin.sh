#!/bin/sh
# Renews the pinned requirements from pyproject.toml. Needs uv. Pass --upgrade for newer versions.
set -e
cd "$(dirname "$0")/.."
pin="uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-header --no-annotate"
$pin "$@" -o installer/requirements.txt
for extra in dev bundle; do
    $pin "$@" --extra $extra -c installer/requirements.txt -o installer/requirements-$extra.txt
done
