#!/bin/bash
# bare-root.sh SUITE: in a new minimal Debian, runs the README's two commands on a clone of this repository's HEAD,
# and then installs, upgrades and purges the package. Run as root, through `make roots`.
set -euo pipefail
suite=$1
released=1f1e601
root=$(mktemp -d /var/tmp/chancellor-root-XXXXXX)
trap 'rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"

# shellcheck disable=SC2016 # apt expands this itself
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
eval "$(apt-config shell proxy Acquire::http::Proxy)"
export http_proxy=${proxy:-${http_proxy:-}}
debootstrap --variant=minbase --include=git,make,ca-certificates "$suite" "$root" "$mirror" >/dev/null
printf '#!/bin/sh\nexit 101\n' | install -m 755 /dev/stdin "$root/usr/sbin/policy-rc.d"
cp /etc/hosts "$root/etc/hosts"
git clone -q --bare . "$root/srv/chancellor.git"

cat >"$root/steps" <<END
set -eu
trap 'echo "failed: \$BASH_COMMAND"' ERR
step() { echo "== $suite: \$*"; }
play() { printf '%s\n' "\$@" | runuser -u chancellor -- chancellor console --json; }
cd /root
git clone -q file:///srv/chancellor.git new
git clone -q file:///srv/chancellor.git old
git -C old checkout -q $released

step make run
cd /root/new
printf 'ada: !chess play standard @bo white\nbo: !chess accept\nada: e4\n' | make run >/run.log 2>&1
grep 'played e4' /run.log
if grep -i 'no such file\|not found' /run.log; then exit 1; fi

step make test
failed=0
make test || failed=1

step the released package, with a game in progress
make -C /root/old -s deb CFLAGS=-O1 WARNINGS=
apt-get install -y -qq --no-install-recommends /root/old/build/*.deb >/dev/null
play 'ada: !chess play standard @bo white 3d' 'bo: !chess accept' 'ada: !chess move f3' 'bo: !chess move e5' | grep 'played e5' >/dev/null

step upgrade, and play on
make -s deb
apt-get install -y -qq --no-install-recommends ./build/*.deb >/dev/null
test -e /lib/systemd/system/chancellor.service
play 'ada: !chess move g4' 'bo: !chess move Qh4' | grep -i checkmate >/dev/null

step purge
apt-get purge -y -qq chancellor >/dev/null
test ! -e /usr/bin/chancellor -a ! -e /etc/chancellor -a -s /var/lib/chancellor/chancellor.db

step a first installation
apt-get install -y -qq --no-install-recommends ./build/*.deb >/dev/null
play 'ada: !chess history #1' | grep Qh4 >/dev/null
exit \$failed
END

# The mounts are in a namespace of their own, and end with it.
# shellcheck disable=SC2016 # the inner shell expands these
unshare --mount sh -ec 'mount --rbind /dev "$0/dev"; mount -t proc proc "$0/proc"
    exec chroot "$0" env -i HOME=/root LANG=C.UTF-8 PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive \
        http_proxy="$http_proxy" bash /steps' "$root" </dev/null
echo "== $suite: all passed"
