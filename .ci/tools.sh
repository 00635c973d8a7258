# For the scripts beside it: `install NAME PACKAGE...` puts conda-forge packages in $tools/NAME, once.
tools=${NEARKIN_CI_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/nearkin-ci}

install() {
  local prefix=$tools/$1
  shift
  [ ! -f "$prefix/installed" ] || return 0
  for _ in 1 2 3; do
    rm -rf "$prefix"
    if micromamba create --yes --quiet --prefix "$prefix" --override-channels -c conda-forge "$@"; then
      touch "$prefix/installed"
      return
    fi
    sleep 10
  done
  return 1
}

# install_debian PROGRAM PACKAGE, unless the program is there.
install_debian() {
  local sudo=
  [ "$(id -u)" = 0 ] || sudo=sudo
  for _ in 1 2 3; do
    if command -v "$1" >/dev/null; then return; fi
    { $sudo apt-get update -qq && $sudo env DEBIAN_FRONTEND=noninteractive \
      apt-get install -qq --yes --no-install-recommends "$2" >/dev/null; } ||
      sleep 10
  done
  command -v "$1" >/dev/null
}
