# Sourced by the other scripts. Moves to the project's root, and defines `prepare_venv`.
cd "$(dirname "$0")/.." || exit

find_python() {
    for candidate in python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "Segue needs Python 3.11 or newer. Get it from https://www.python.org." >&2
    return 1
}

# prepare_venv NAME REQUIREMENT: install into .venv, unless that was done for this same pyproject.toml.
prepare_venv() {
    cmp -s pyproject.toml ".venv/installed-$1.toml" && return
    if [ ! -x .venv/bin/pip ]; then
        python=$(find_python)
        "$python" -m venv .venv
    fi
    echo "Installing Python packages into .venv..." >&2
    .venv/bin/python -m pip install --quiet --disable-pip-version-check --editable "$2"
    cp pyproject.toml ".venv/installed-$1.toml"
}
