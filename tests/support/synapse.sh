#!/bin/bash
# A real Synapse for tests. Debian 12 has none, so this unpacks sid's into a cache folder and runs it with
# sid's own loader and Python. No system package changes.
#
#     synapse.sh install
#     synapse.sh run FOLDER     in the foreground, with FOLDER/homeserver.yaml
set -euo pipefail

root=${CHANCELLOR_SYNAPSE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/chancellor/synapse}

debian_mirror() {
    local mirror
    # shellcheck disable=SC2016 # apt expands this itself
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    echo "${mirror:?apt knows no Debian mirror: run apt-get update first}"
}

install() {
    mkdir -p "$root"
    exec 9>"$root/lock"
    flock 9
    [ -e "$root/ok" ] && return
    echo "Unpacking Synapse from Debian sid into $root (280 MB)" >&2
    local apt=$root/apt mirror
    mirror=$(debian_mirror)
    mkdir -p "$apt"/{lists/partial,archives/partial,none}
    : >"$apt/status"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" >"$apt/sources.list"
    # A mirror's copy of sid may be past its date. Its signature is checked all the same.
    local options=(-qq -o Dir::Etc::sourcelist="$apt/sources.list" -o Dir::Etc::sourceparts="$apt/none"
        -o Dir::State::lists="$apt/lists" -o Dir::State::status="$apt/status"
        -o Dir::State::extended_states="$apt/extended" -o Dir::Cache="$apt"
        -o Acquire::Check-Valid-Until=false -o Acquire::Retries=3)
    apt-get "${options[@]}" update
    apt-get "${options[@]}" install -y --download-only --no-install-recommends matrix-synapse
    for package in "$apt"/archives/*.deb; do
        dpkg -x "$package" "$root"
    done
    rm -rf "$apt"
    touch "$root/ok"
}

run() {
    local libraries loaders
    libraries=$root/usr/lib/$(uname -m)-linux-gnu
    loaders=("$libraries"/ld-linux-*.so.*)
    exec env -i LANG=C.UTF-8 PYTHONHOME="$root/usr" "${loaders[0]}" --library-path "$libraries" \
        "$root/usr/bin/python3" -m synapse.app.homeserver -c "$1/homeserver.yaml"
}

case ${1:-} in
install) install ;;
run) run "$2" ;;
*)
    echo "usage: synapse.sh install | run FOLDER" >&2
    exit 2
    ;;
esac
