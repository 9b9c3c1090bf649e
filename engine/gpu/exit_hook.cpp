// Preloaded into a traced program, so that the tracer can hand over its last records when a process leaves by
// _exit() and so runs no exit handlers, as Python's forked workers do. It links nothing of CUDA, since it is
// loaded into every process and before the program's own libraries.
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdlib>

#pragma GCC visibility push(default)
extern "C" {

/// The tracer sets it.
void (*kernelscope_before_exit)() = nullptr;

void _exit(int status) {
  if (kernelscope_before_exit != nullptr) kernelscope_before_exit();
  for (;;) ::syscall(SYS_exit_group, status);
}

void _Exit(int status) noexcept {
  _exit(status);
}
}
#pragma GCC visibility pop
