#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image. It keeps an environment that exists already.
set -euo pipefail
umask 022
here=$(cd "$(dirname "$0")" && pwd)
environment=${COURSE_ENVIRONMENT:-/opt/course}

if [ ! -x "$environment/bin/python" ]; then
    python=python3
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' || python=python3.11
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y libseccomp2 "$python" "$python-venv"
    "$python" -m venv "$environment"
fi
"$environment/bin/python" -m pip install --no-cache-dir -r "$here/requirements.txt"

# The code goes where students' processes may read. The homework stays here, where they may not.
packages=$("$environment/bin/python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
for package in "$here"/code/*; do
    cp -R "$package" "$packages"
    chmod -R a+rX "$packages/$(basename "$package")"
    "$environment/bin/python" -m compileall -q "$packages/$(basename "$package")"
done
