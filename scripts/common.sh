# Shared by the other scripts: installing what is missing, and building.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(
    g++ cmake ninja-build pkg-config python3-glad fonts-roboto-unhinted
    libglfw3-dev libglm-dev libimgui-dev libhwy-dev libcli11-dev libfmt-dev nlohmann-json3-dev
    zlib1g-dev libspng-dev libcgif-dev libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri
)

# Installs those of the named Debian packages that are missing. Elsewhere it lists them, until a
# first build has succeeded.
install() {
    if ! command -v apt-get >/dev/null; then
        [ -x "$root/build/teralife" ] || echo "Teralife needs your system's equivalents of: $*" >&2
        return
    fi
    local missing=() package
    for package in "$@"; do
        [ "$(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
            missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0

    echo "Installing ${missing[*]}" >&2
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    [ "$(id -u)" -eq 0 ] || as_root=(sudo "${as_root[@]}")
    # Standard input and output stay free for the program that is about to run.
    "${as_root[@]}" apt-get update -qq </dev/null >&2 || true
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

# build FOLDER TARGET [CMAKE_OPTION...]
build() {
    local folder=$root/$1 target=$2
    shift 2
    local generator=()
    if [ ! -f "$folder/CMakeCache.txt" ] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
    if [ $# -gt 0 ] || [ ! -x "$folder/teralife" ]; then
        cmake -S "$root" -B "$folder" --log-level=WARNING "${generator[@]}" "$@" </dev/null >&2
    fi
    cmake --build "$folder" --target "$target" --parallel "$(getconf _NPROCESSORS_ONLN)" </dev/null |
        { grep --line-buffered -v 'no work to do\|Re-checking globbed' || true; } >&2
}

# shellcheck disable=SC2034
test_packages=(
    "${build_packages[@]}" libgtest-dev libgmock-dev golly ffmpeg imagemagick python3-numpy
    xvfb xauth xdotool xclip x11-xserver-utils libopenmpi-dev openmpi-bin
)
