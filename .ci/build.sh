# shellcheck shell=bash
# How the checks compile.

# Most checks only compile, or run little, so they do not optimise.
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_DEBUG=false

readonly RUSTC_FOR_TESTS=$PWD/.ci/rustc

# optimised COMMAND...: runs it on the one optimised build, which serves the tests, the examples, the figures and the
# released programs. It has overflow checks and debug assertions on. Cargo shares that build only between commands
# that resolve the same features, so name targets (`--test`, `--example`) and no package (`-p`).
optimised() {
    CARGO_PROFILE_DEV_OPT_LEVEL=3 RUSTC_WORKSPACE_WRAPPER=$RUSTC_FOR_TESTS "$@"
}
