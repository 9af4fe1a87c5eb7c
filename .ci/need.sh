# shellcheck shell=bash
# need COMMAND DEBIAN_PACKAGE
need() {
    command -v "$1" >/dev/null && return
    local -a as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qqy --no-install-recommends "$2"
}
