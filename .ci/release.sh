# shellcheck shell=bash
# The latest release, whose manual's programs must keep working.

readonly RELEASE=9ea1e6f # 0.2.0

# The programs that are broken on purpose. A key is the page and the line of the program's opening
# fence, as released. Its value quotes, from one line of CHANGELOG.md, the step that mends the program:
#     [docs/knob.md:12]='Replace `Knob::old` with `Knob::new`'
declare -Ar BROKEN=(
    [neuroevo/README.md:7]='replace `playfit_neuroevo` with `playfit_preference`'
)

# released PAGE: the page as it was released, with each program in BROKEN marked as plain text
released() {
    local program edits=""
    for program in "${!BROKEN[@]}"; do
        [[ ${program%:*} != "$1" ]] || edits+="${program##*:}s/.*/\`\`\`text/;"
    done
    git show "$RELEASE:$1" | sed "$edits"
}
