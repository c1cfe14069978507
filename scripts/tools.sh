# Sourced after venv.sh. Defines `prepare_tests`, which installs whatever the tests need and the machine lacks.

# Debian keeps mosquitto in sbin, which is not on a plain user's PATH.
have() { PATH="$PATH:/usr/sbin:/usr/local/sbin" command -v "$1" >/dev/null; }

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

can_use_apt() { have apt-get && { [ "$(id -u)" = 0 ] || have sudo; }; }

apt_install() {
    can_use_apt || return
    echo "Installing with apt-get, as root: $*" >&2
    # One unreachable source fails the update, and the packages may well come from another.
    as_root apt-get update -qq || true
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq "$@" >/dev/null
}

install_chromium() {
    # Ubuntu's package only installs a snap, which cannot share the tests' temporary files.
    grep -qs '^ID=debian' /etc/os-release && apt_install chromium chromium-headless-shell && return
    have chromium && return
    # The mark names the pinned Playwright, so that root is not asked again on every run.
    mark=".venv/chromium-for-$(.venv/bin/playwright --version | tr -cd '0-9.')"
    if [ ! -e "$mark" ] && can_use_apt && .venv/bin/playwright install-deps chromium; then
        touch "$mark"
    fi
    .venv/bin/playwright install chromium
}

prepare_tests() {
    have mosquitto || apt_install mosquitto ||
        echo "mosquitto is not installed, so the tests that need a relay cannot run." >&2
    have openssl || apt_install openssl || echo "openssl is not installed, and one test needs it." >&2
    have git || apt_install git || echo "git is not installed, and some tests need it." >&2
    have npm || apt_install nodejs npm || echo "Node.js is not installed, and the site cannot be built without it." >&2
    # If this fails, prepare_venv says what is missing.
    [ -x .venv/bin/pip ] || "$(find_python 2>/dev/null)" -c 'import ensurepip' 2>/dev/null ||
        apt_install python3-venv || true
    prepare_venv test '.[dev]'
    have chromium-headless-shell || install_chromium
}
