#!/usr/bin/env bash
# Linked under the names below, it stands in for what the manual's commands need and a test machine lacks.
# None of them reaches another machine or changes this one.
set -euo pipefail

case $(basename "$0") in
  ssh | srun | docker | compute-sanitizer)
    # The runner starts here. ssh-and-slurm.sh tries the real ssh and srun.
    [[ ${!#} == *kernelscope-runner ]]
    exec "$KS_BIN/kernelscope-runner"
    ;;
  sudo)
    # Installing as root is left out, but the package must be there.
    [[ $1 == apt && $2 == install ]]
    dpkg-deb --info "$3"
    ;;
  python)
    test -f "$1"
    ;;
  kernelscope-runner)
    # For `record`, which asks the runner beside it for a GPU.
    echo 'kernelscope-reply/2 {"type": "devices", "host_name": "", "missing": [], "compile_jobs": 1,' \
      '"devices": [{"backend": "hip", "index": 0, "name": "Stand-in", "architecture": "gfx90a"}]}'
    cat >/dev/null
    ;;
  rocprofv3)
    printf '%s\n' Kind,Agent_Id,Queue_Id,Kernel_Name,Start_Timestamp,End_Timestamp \
      KERNEL_DISPATCH,1,1,saxpy,100,350 >"$5/kernel_trace.csv"
    exec "${@:7}"
    ;;
  kernelscope)
    # The real program. A run is on the CPU, and so is kept short, judged loosely, and skips what needs
    # gigabytes.
    [[ $1 != record ]] || exec "$(dirname "$0")/kernelscope-with-gpu" "$@"
    if [[ $1 == run ]]; then
      [[ $* == *--max-time* ]] || set -- "$@" --max-time 0.001
      [[ $* == *--margin* ]] || set -- "$@" --margin 50%,1s
      # On the CPU the built-in workloads include nothing of a library, which a gate does not let pass.
      [[ $* != *git:* ]] || set -- "$@" --ref 'flags:-include library.h' --cmp 'flags:-include library.h'
      ulimit -d 1500000
    fi
    [[ $1 != bisect || $* == *--resume* ]] || set -- "$@" --max-time 0.001 --margin 50%,1s
    if [[ $* == *--watch* ]]; then
      # It is stopped at its first verdict, as Ctrl-C would.
      coproc "$KS_BIN/kernelscope" "$@"
      watcher=$COPROC_PID
      exec 3<&"${COPROC[0]}"
      read -r <&3
      kill "$watcher"
      cat <&3
      wait "$watcher"
      exit
    fi
    [[ $1 != install-runner ]] || exec "$KS_BIN/kernelscope" install-runner --help
    exec "$KS_BIN/kernelscope" "$@"
    ;;
esac
