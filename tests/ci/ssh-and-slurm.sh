#!/usr/bin/env bash
# Runs sweeps through a real sshd and a real one-node Slurm, both private to this script and listening on
# the loopback address, and kills one of two runners in the middle of a shared sweep. Needs root.
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../.."
bin=${KS_BIN:-$PWD/build/bin}
if ((EUID != 0)); then
  echo "skipped: slurmd needs root"
  exit 0
fi

work=$(mktemp -d)
chmod 755 "$work"
servers=()
finish() {
  local status=$?
  kill "${servers[@]}" 2>/dev/null || true
  wait
  if ((status != 0)); then tail -n 15 "$work"/*.log; fi
  rm -rf "$work"
}
trap finish EXIT

serve() {
  "${@:2}" >"$work/$1.log" 2>&1 </dev/null &
  servers+=($!)
}

await() {
  for _ in {1..300}; do
    if "$@" >/dev/null 2>&1; then return; fi
    sleep 0.1
  done
  echo "gave up waiting for: $*" >&2
  return 1
}

free_port() {
  python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])'
}

expect() {
  local found
  found=$(sqlite3 "$work/$2.kscope" "$3")
  echo "$1: $found"
  [[ $found == "$4" ]]
}

export KERNELSCOPE_CACHE=$work/cache

# Each login starts in the scratch folder, which so stands in for the home folder.
ssh-keygen -q -t ed25519 -N '' -f "$work/host_key"
ssh-keygen -q -t ed25519 -N '' -f "$work/user_key"
ssh_port=$(free_port)
echo "[127.0.0.1]:$ssh_port $(cat "$work/host_key.pub")" >"$work/known_hosts"
mkdir -p /run/sshd
serve sshd /usr/sbin/sshd -D -e -f /dev/null -h "$work/host_key" -o "ListenAddress=127.0.0.1:$ssh_port" \
  -o "AuthorizedKeysFile=$work/user_key.pub" -o StrictModes=no -o PidFile=none -o UsePAM=yes \
  -o PasswordAuthentication=no -o KbdInteractiveAuthentication=no -o "SetEnv=KERNELSCOPE_CACHE=$KERNELSCOPE_CACHE" \
  -o "ForceCommand=cd $work && eval \"\$SSH_ORIGINAL_COMMAND\""
ssh=(ssh -F /dev/null -i "$work/user_key" -o "UserKnownHostsFile=$work/known_hosts" -o BatchMode=yes -p "$ssh_port" 127.0.0.1)

head -c 128 /dev/urandom >"$work/munge.key"
chmod 400 "$work/munge.key"
serve munged /usr/sbin/munged --foreground --force --key-file "$work/munge.key" --socket "$work/munge.socket" \
  --pid-file "$work/munge.pid" --seed-file "$work/munge.seed"
export SLURM_CONF=$work/slurm.conf
mkdir "$work/state" "$work/spool"
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=$(free_port)
SlurmdPort=$(free_port)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$work/munge.socket
SlurmUser=root
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/pgid
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=localhost Default=YES State=UP
END
await test -S "$work/munge.socket"
serve slurmctld /usr/sbin/slurmctld -D
serve slurmd /usr/sbin/slurmd -D -N localhost
await "${ssh[@]}" true
await timeout 10 srun --immediate=5 true

via_ssh="${ssh[*]} $bin/kernelscope-runner"
via_slurm="srun --ntasks=1"
sweep=("$bin/kernelscope" run copy --backend host --max-time 0.05)
verified="SELECT count(*), count(DISTINCT axes) FROM measurements WHERE verified"

"${sweep[@]}" -q --via "$via_ssh" -o "$work/ssh.kscope"
expect "through ssh" ssh "$verified" "12|12"
if "${sweep[@]}" -q --via "${ssh[*]}" -o "$work/sent.kscope" 2>"$work/offer.log"; then exit 1; fi
grep "kernelscope install-runner" "$work/offer.log"
"$bin/kernelscope" install-runner --via "${ssh[*]}"
"${sweep[@]}" -q --via "${ssh[*]}" -o "$work/sent.kscope"
expect "through ssh, with the runner that was sent" sent "$verified" "12|12"
"${sweep[@]}" -q --via "$via_slurm" -o "$work/slurm.kscope"
expect "through Slurm" slurm "$verified" "12|12"

# The ssh runner notes its process number, and refuses to start a second time.
cat >"$work/once" <<END
#!/bin/sh
set -C
echo \$\$ >"$work/runner.pid" && exec "$bin/\$1"
END
chmod +x "$work/once"
"${sweep[@]}" -q -a 'Elements=[1001:1100]' --via "${ssh[*]} $work/once" --via "$via_slurm" -o "$work/both.kscope" \
  2>"$work/both.log" &
shared_sweep=$!
both_have_results() {
  [[ $(sqlite3 -readonly "$work/both.kscope" "SELECT count(DISTINCT substr(queue, 1, 8)) FROM dispatches") == 2 ]]
}
await both_have_results
kill -9 "$(cat "$work/runner.pid")"
wait "$shared_sweep"
grep "Going on without runner 1" "$work/both.log"
expect "with one of two runners killed" both "$verified" "400|400"
