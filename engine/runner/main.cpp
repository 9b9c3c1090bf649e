// kernelscope-runner: compiles and measures workloads for an engine at the other end of stdin and stdout.
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

#include "engine/protocol/wire.h"
#include "engine/runner/session.h"

namespace {

/// Moves a standard stream out of the workloads' reach, and puts `stand_in` in its place.
ks::Descriptor take_over(int stream, int stand_in) {
  ks::Descriptor original(::fcntl(stream, F_DUPFD_CLOEXEC, 3));
  ::dup2(stand_in, stream);
  return original;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc > 1 || ::isatty(STDIN_FILENO) != 0) {
    const std::string_view argument = argc > 1 ? argv[1] : "";
    fmt::print("kernelscope-runner {} (protocol {})\n", KS_VERSION, ks::protocol::version);
    if (argument == "--version") return 0;
    fmt::print(
        "KernelScope starts this program and talks to it over stdin and stdout. To use this machine\n"
        "from another, run there: kernelscope run WORKLOAD --via 'ssh THIS_HOST' -o OUT.kscope\n");
    return argument == "--help" || argument == "-h" ? 0 : 2;
  }
  // Ctrl-C reaches the whole process group, and it is for the engine to act on.
  std::signal(SIGINT, SIG_IGN);
  // A crashing workload would otherwise dump gigabytes of buffers.
  const rlimit no_core{};
  ::setrlimit(RLIMIT_CORE, &no_core);

  // An orphan then becomes this process's child, and so ends with it.
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);

  const ks::Descriptor nothing(::open("/dev/null", O_RDONLY | O_CLOEXEC));
  ks::RunnerSession session(take_over(STDIN_FILENO, nothing.number()),
                            take_over(STDOUT_FILENO, STDERR_FILENO));
  session.serve();
}
