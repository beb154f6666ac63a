# Shared by the scripts in this folder. Sourcing it moves to the project's root.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Installs those of the named packages that are missing.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "no dpkg here; make sure that your system has the equivalents of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "installing ${missing[*]}" >&2
  # That package would start a public game server at once, and at every boot. The tests start their own, on loopback.
  if [[ " ${missing[*]} " == *" minetest-server "* && -d /run/systemd/system ]]; then
    "${as_root[@]}" systemctl mask minetest-server.service luanti-server.service >&2
  fi
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >&2
}

# Installs the packages that the named files list.
install_listed() {
  local packages
  mapfile -t packages < <(grep -hv '^#' "$@")
  install_packages "${packages[@]}"
}

# Builds into build/. Its arguments go to CMake. It prints only to standard error.
build() {
  install_listed scripts/packages.txt
  local generator=()
  [[ -f build/CMakeCache.txt ]] || generator=(-G Ninja)
  cmake -S . -B build "${generator[@]}" --log-level=WARNING "$@" >&2
  cmake --build build --parallel "$(nproc)" >&2
}
