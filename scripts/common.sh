# shellcheck shell=bash
# Sourced by the other scripts: where things are, and how to install what is missing.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck disable=SC2034 # The scripts that source this one use it.
build=$root/build

die() {
  printf 'monocc: %s\n' "$*" >&2
  exit 1
}

has() { command -v "$1" >/dev/null; }

as_root() {
  if [[ $EUID == 0 ]]; then "$@"; else has sudo && sudo "$@"; fi
}

is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; }

is_available() { [[ $(apt-cache policy "$1" 2>/dev/null) == *Candidate:\ [0-9]* ]]; }

update_package_lists() {
  [[ -n ${lists_are_fresh:-} ]] || as_root apt-get update -qq >&2 || true
  lists_are_fresh=1
}

# Installs the Debian packages that are not there yet.
install_packages() {
  local package missing=()
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  update_package_lists
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 ||
    die "install these packages and try again: ${missing[*]}"
}

# Installs a conda-forge package into a folder. Fails if there is no tool to do it with.
install_from_conda_forge() {
  local tool
  for tool in micromamba mamba conda; do
    if has "$tool" && "$tool" create --yes --quiet --prefix "$2" --override-channels --channel conda-forge "$1" >&2; then
      return 0
    fi
  done
  return 1
}

# Prints the first dotnet that has a .NET 10 SDK.
find_sdk() {
  local dotnet
  for dotnet in "${DOTNET_ROOT:-/nonexistent}/dotnet" "$(command -v dotnet || true)" "$build/dotnet/dotnet" \
    "$build/dotnet/lib/dotnet/dotnet"; do
    if [[ -x $dotnet ]] && compgen -G "$(dirname "$(readlink -f "$dotnet")")/sdk/10.*" >/dev/null; then
      readlink -f "$dotnet"
      return
    fi
  done
  return 1
}
