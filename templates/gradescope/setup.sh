#!/usr/bin/env bash
# Gradescope runs this once, with a network, to build the image.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")"
[ -d exercise ] || cd /autograder/source
root=$(dirname "$PWD")

# Gradescope does not promise a kernel with Landlock. Without it the wall is WebAssembly, which
# needs Python 3.12. Ubuntu 22.04 has 3.10, so uv fetches a newer one.
python3 -m pip --version || { apt-get update && apt-get install -y python3-pip; }
python3 -m pip install --quiet --upgrade --target "$root/tools" uv
export PATH="$root/tools/bin:$PATH" UV_PYTHON_INSTALL_DIR="$root/python"
uv venv --clear --python 3.12 "$root/venv"
uv pip install --quiet --compile-bytecode --python "$root/venv" --requirements requirements.txt

# The machine that grades may lack Landlock even if this one has it. So the WebAssembly snapshot
# is always built now: building it for each submission would take minutes, and too much memory.
export XDG_CACHE_HOME="$root/cache"
GRADER_WALL=wasm "$root/venv/bin/grader" run /dev/null --lang en

# With no wall to be had, this stops the build and prints why. Nothing is ever run without one.
"$root/venv/bin/grader" check exercise/*/ exercise/*/solution.* --lang en
