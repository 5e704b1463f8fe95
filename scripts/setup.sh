# Shared by scripts/demo and scripts/test: a virtual environment in .venv, and system packages on Linux.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
unset PYTHONDONTWRITEBYTECODE  # packages are installed uncompiled, which is quicker, and compiled at their first import

say() { echo "==> $*" >&2; }
have() { command -v "$1" >/dev/null 2>&1; }

# install_packages PACKAGE...: Debian's names. Says what it installs before it does.
install_packages() {
  [ $# -gt 0 ] || return 0
  if ! have apt-get; then
    say "Please install these, or your system's equivalents, and run this again: $*"
    exit 2
  fi
  local sudo=""
  [ "$(id -u)" = 0 ] || sudo=sudo
  say "Installing system packages${sudo:+ with sudo}: $*"
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# need PROGRAM:PACKAGE...: installs the packages whose programs are missing, venv, and the libraries of OpenCV and Qt.
need() {
  [ "$(uname)" = Linux ] || return 0
  local missing=() pair library libraries
  for pair in "$@"; do
    have "${pair%%:*}" || missing+=("${pair#*:}")
  done
  "${PYTHON:-python3}" -c 'import ensurepip' 2>/dev/null || missing+=(python3-venv)
  libraries=$(PATH="$PATH:/sbin" ldconfig -p 2>/dev/null || true)
  for library in libSM.so.6:libsm6 $(tr ' ' : <bot/tenwater_bot/ui/qt-libraries.txt); do
    [[ $libraries == *"${library%%:*}"* ]] || missing+=("${library#*:}")
  done
  install_packages ${missing[@]+"${missing[@]}"}
}

browser() {
  have chromium || have chromium-browser || have google-chrome || have microsoft-edge ||
    echo chromium:chromium fc-list:fonts-dejavu-core
}

# install_project [EXTRAS]: again whenever pyproject.toml has changed.
install_project() {
  local python=${PYTHON:-python3} stamp=".venv/installed${1:+-$1}"
  if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
    say "Python 3.11 or later is needed. Set PYTHON to one."
    exit 2
  fi
  if ! cmp -s pyproject.toml "$stamp"; then
    say "Installing tenwater-bot into .venv"
    "$python" -m venv .venv
    PATH="$PWD/.venv/bin:$PWD/.venv/Scripts:$PATH" \
      python -m pip install -q --disable-pip-version-check --no-compile -e ".${1:+[$1]}"
    cp pyproject.toml "$stamp"
  fi
  export PATH="$PWD/.venv/bin:$PWD/.venv/Scripts:$PATH"
}
