# The plugin is loaded by whichever pytest is installed beside it. Debian 12 has version 7.
old=$(mktemp -d)
trap 'rm -rf "$old"' EXIT
.venv/bin/python -m pip install --quiet --target "$old" pytest==7.2.1 pluggy==1.0.0
PYTHONPATH=$old PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 .venv/bin/python -m pytest --quiet tests/test_pytest_plugin.py
