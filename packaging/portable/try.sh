#!/usr/bin/env bash
# try.sh ARCHIVE SUITE FOLDER
# Tries the portable app as an ordinary user, in a bare root of that Debian release. The root and the pictures stay in
# FOLDER. Needs root, debootstrap, Xvfb, xdotool and ImageMagick.
set -euo pipefail
# The mounts end with the script.
[[ -n ${KS_HAS_OWN_MOUNTS:-} ]] || KS_HAS_OWN_MOUNTS=1 exec unshare --mount "$0" "$@"
archive=$(readlink -f "$1")
suite=$2
folder=$(readlink -f "$3")
root=$folder/$suite

[[ -d $root ]] || debootstrap --variant=minbase "$suite" "$root" >"$folder/$suite.log"
mount -t proc proc "$root/proc"
mount --rbind /dev "$root/dev"
rm -rf "$root/home/user"
mkdir "$root/home/user"
tar -xf "$archive" -C "$root/home/user" --strip-components=1
chown -R 1000:1000 "$root/home/user"

display=$(mktemp)
Xvfb -displayfd 3 -screen 0 1366x768x24 3>"$display" &
trap 'kill $(jobs -p); rm "$display"' EXIT
until [[ -s $display ]]; do sleep 0.1; done
DISPLAY=:$(<"$display")
export DISPLAY

as_user=(chroot --userspec=1000:1000 "$root" env -i -C /home/user HOME=/home/user PATH=/usr/bin:/bin "DISPLAY=$DISPLAY")
recording=share/kernelscope/offset-study.kscope.zst
"${as_user[@]}" bin/kernelscope "$recording" &
timeout 60 xdotool search --sync --onlyvisible --name offset-study
sleep 3
import -window root "$folder/$suite-window.png"
"${as_user[@]}" bin/kernelscope export "$recording" --view impact -o chart.png
cp "$root/home/user/chart.png" "$folder/$suite-chart.png"

chroot "$root" apt-get install -qq --no-install-recommends g++ >>"$folder/$suite.log" 2>&1
"${as_user[@]}" bin/kernelscope run copy exclusive_scan_sum -q -a T=I32 -a Elements=2^16 -o sweep.kscope
echo "Passed on $suite, with $(chroot "$root" getconf GNU_LIBC_VERSION)"
