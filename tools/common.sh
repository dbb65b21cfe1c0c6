#!/usr/bin/env bash
# Functions for the scripts that build for other systems. Source this from the project's root.

# Downloaded tools outlive `cargo clean`, and serve every checkout.
cache=${SHOALFIRE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/shoalfire}
target_dir=$(realpath --canonicalize-missing "${CARGO_TARGET_DIR:-target}")
export cache target_dir

step() {
    printf '\n== %s\n' "$*" >&2
}

die() {
    echo "${0##*/}: $*" >&2
    exit 1
}

has() {
    command -v "$1" >/dev/null
}

# Each argument is COMMAND:PACKAGE. Installs with apt the packages whose commands are missing.
need() {
    local pair missing=()
    for pair in "$@"; do
        has "${pair%%:*}" || missing+=("${pair#*:}")
    done
    ((${#missing[@]} > 0)) || return 0
    has apt-get || die "there is no apt here; install this system's equivalents of: ${missing[*]}"

    step "Installing ${missing[*]}"
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120)
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    "${apt[@]}" update >&2
    "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >&2
}

# Puts on the PATH a Rust that builds for these targets: the one in use if it can, or else conda-forge's.
# That one is the oldest version that Cargo.toml allows, so building with it also proves that claim.
use_rust_for() {
    local target missing=() packages=() version=1.93.1
    local prefix=$cache/rust-$version
    for target in "$@"; do
        [[ -d $(rustc --print target-libdir --target "$target" 2>/dev/null) ]] || missing+=("$target")
        [[ -d $prefix/lib/rustlib/$target ]] || packages+=("rust-std-$target=$version")
    done
    ((${#missing[@]} > 0)) || return 0

    if ((${#packages[@]} > 0)); then
        has micromamba || die "Rust cannot build for ${missing[*]}: run 'rustup target add ${missing[*]}', or install micromamba"
        step "Installing Rust $version for $* in $prefix"
        local verb=create
        [[ ! -d $prefix/conda-meta ]] || verb=install
        micromamba "$verb" --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
            "rust=$version" "${packages[@]}" >&2
    fi
    export PATH=$prefix/bin:$PATH
}
