# The exported zip builds with its own setup.sh in Gradescope's layout, and grades a submission.
checkout=$PWD
away=$(mktemp -d)
trap 'rm -rf "$away"' EXIT
.venv/bin/grader export gradescope nearest-neighbour --out "$away/autograder.zip" >/dev/null
cd "$away"
python3 -m zipfile -e autograder.zip source
mkdir submission results
cp source/run_autograder .
cp "$checkout/tests/attempts/no-root.py" submission/
micromamba create --yes --quiet --prefix "$away/python3.12" --channel conda-forge python=3.12 pip
PATH="$away/python3.12/bin:$PATH" UV_PYTHON_DOWNLOADS=never bash source/setup.sh >/dev/null
bash run_autograder
grep -q '"score":7.1[,}]' results/results.json

# Where the runner lacks the builder's Landlock and its home, no snapshot is built again.
HOME=/nowhere GRADER_WALL=wasm bash run_autograder 2>said
test ! -s said
grep -q '"score":7.1[,}]' results/results.json
grep -q "square of the distance" results/results.json
echo "The Gradescope autograder works."
