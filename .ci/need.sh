# shellcheck shell=bash
# Installs what the checks lack.

readonly CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/playfit
readonly WASM=wasm32-unknown-unknown CONDA_RUST=1.96.0
readonly TOOLCHAIN=${PLAYFIT_TOOLCHAIN:-$CACHE/rust-$CONDA_RUST}

# need COMMAND DEBIAN_PACKAGE
need() {
    command -v "$1" >/dev/null || install_debian "$2"
}

install_debian() {
    local -a as_root=()
    ((EUID == 0)) || as_root=(sudo)
    one_at_a_time "${as_root[@]}" apt-get update -qq
    one_at_a_time "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qqy --no-install-recommends "$1"
}

# Checks run side by side, and installers cannot.
one_at_a_time() {
    mkdir -p "$CACHE"
    flock --close "$CACHE/installing" "$@"
}

# need_crate NAME VERSION PROGRAM: puts the program on the PATH
need_crate() {
    export PATH=$CACHE/$1-$2/bin:$PATH
    [[ -x $CACHE/$1-$2/bin/$3 ]] && return
    # Unoptimised, it builds in a fraction of the time, and our crates are small.
    env -u CARGO_TARGET_DIR CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_DEBUG=false \
        cargo install --quiet --locked --debug --config 'profile.dev.package."*".opt-level=0' \
        --root "$CACHE/$1-$2" --bin "$3" "$1@$2"
}

# Sets CROSS_PATH to a PATH whose Rust builds for the small targets. That is the usual one if it has the
# WebAssembly target and the source of `core`. If not, it is conda-forge's, in $TOOLCHAIN.
need_cross_compiler() {
    CROSS_PATH=$PATH
    [[ -d $(rustc --print target-libdir --target $WASM) && -d $(rustc --print sysroot)/lib/rustlib/src ]] && return
    CROSS_PATH=$TOOLCHAIN/bin:$PATH
    # Another check may be installing it, so the look and the installation are under one lock.
    mkdir -p "$CACHE"
    {
        flock 3
        install_cross_compiler
    } 3>"$CACHE/installing-rust"
}

install_cross_compiler() {
    [[ -d $TOOLCHAIN/lib/rustlib/$WASM ]] && return
    if ! command -v micromamba >/dev/null; then
        echo "error: run \`rustup target add $WASM\` and \`rustup component add rust-src\`, or install micromamba" >&2
        exit 1
    fi
    micromamba create --yes --quiet --prefix "$TOOLCHAIN" --override-channels \
        --channel conda-forge rust=$CONDA_RUST rust-src=$CONDA_RUST rust-std-$WASM=$CONDA_RUST
}

# Puts .NET on the PATH, from conda-forge if there is none.
need_dotnet() {
    export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1
    command -v dotnet >/dev/null && return
    local prefix=$CACHE/dotnet-8
    [[ -x $prefix/lib/dotnet/dotnet ]] ||
        micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge dotnet-sdk=8
    export DOTNET_ROOT=$prefix/lib/dotnet PATH=$prefix/lib/dotnet:$PATH
}
