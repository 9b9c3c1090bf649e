#include "tests/support/program.h"

#include <fcntl.h>

#include <chrono>
#include <fstream>
#include <optional>

#include "engine/base/descriptor.h"
#include "tests/support/paths.h"

namespace ks::test {
namespace {

/// The command behind `env`, which sets its folder and environment and then becomes it.
Invocation isolated(const std::vector<std::string>& command, const ProgramOptions& options,
                    const std::filesystem::path& home) {
  const auto folder = options.folder.empty() ? home / "work" : options.folder;
  Invocation invocation{{"env", "--chdir", folder}, options.environment};
  invocation.environment.emplace("HOME", home);
  invocation.environment.emplace("KERNELSCOPE_CACHE", shared_cache_path());
  for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_CONFIG_HOME",
                           "XDG_STATE_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"}) {
    if (!options.environment.contains(name))
      invocation.words.insert(invocation.words.end(), {"--unset", name});
  }
  invocation.words.insert(invocation.words.end(), command.begin(), command.end());
  return invocation;
}

Process start_in(const TemporaryFolder& home, const std::vector<std::string>& command,
                 const ProgramOptions& options) {
  std::ofstream(home / "in", std::ios::binary) << options.input;
  std::filesystem::create_directory(home / "work");
  const auto open = [&](const char* name, int flags) {
    return Descriptor(::open((home / name).c_str(), flags | O_CREAT | O_CLOEXEC, 0600));
  };
  return {isolated(command, options, home.path()),
          {open("in", O_RDONLY).number(), open("out", O_WRONLY).number(), open("err", O_WRONLY).number()},
          Process::Group::own};
}

}  // namespace

std::ostream& operator<<(std::ostream& stream, const ProgramResult& result) {
  return stream << "status " << result.status << "\nstdout:\n" << result.out << "\nstderr:\n" << result.err;
}

Program::Program(const std::vector<std::string>& command, const ProgramOptions& options)
    : process_(start_in(home_, command, options)) {}

bool Program::wait_for_error_text(std::string_view text) {
  while (true) {
    const bool has_ended = process_.wait_for(std::chrono::milliseconds(2)).has_value();
    if (read_file(home_ / "err").find(text) != std::string::npos) return true;
    if (has_ended) return false;
  }
}

ProgramResult Program::wait() {
  std::optional<ExitStatus> status;
  while (!status) status = process_.wait_for(std::chrono::minutes(1));
  return {status->signal != 0 ? 128 + status->signal : status->code, read_file(home_ / "out"),
          read_file(home_ / "err")};
}

ProgramResult run_program(const std::vector<std::string>& command, const ProgramOptions& options) {
  return Program(command, options).wait();
}

ProgramResult run_kernelscope(std::vector<std::string> arguments, const ProgramOptions& options) {
  arguments.insert(arguments.begin(), program_path("kernelscope"));
  return run_program(arguments, options);
}

}  // namespace ks::test
