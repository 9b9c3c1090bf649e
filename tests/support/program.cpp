#include "tests/support/program.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <system_error>
#include <thread>

#include "tests/support/paths.h"

namespace ks::test {
namespace {

std::vector<std::string> program_environment(std::map<std::string, std::string> values,
                                             const std::filesystem::path& home) {
  values.emplace("HOME", home);
  values.emplace("KERNELSCOPE_CACHE", std::filesystem::path(KS_BINARY_DIR) / "test-cache");
  for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_CONFIG_HOME",
                           "XDG_STATE_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"}) {
    values.emplace(name, "");
  }
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const auto equals = text.find('=');
    values.emplace(text.substr(0, equals), text.substr(equals + 1));
  }
  std::vector<std::string> entries;
  for (const auto& [name, value] : values) {
    if (!value.empty()) entries.push_back(std::string(name).append("=").append(value));
  }
  return entries;
}

std::vector<char*> null_ended_pointers(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  for (std::size_t i = 0; i < texts.size(); ++i) pointers[i] = texts[i].data();
  return pointers;
}

}  // namespace

std::ostream& operator<<(std::ostream& stream, const ProgramResult& result) {
  return stream << "status " << result.status << "\nstdout:\n" << result.out << "\nstderr:\n" << result.err;
}

Program::Program(const std::vector<std::string>& command, const ProgramOptions& options) {
  std::ofstream(home_ / "in", std::ios::binary) << options.input;
  std::filesystem::create_directory(home_ / "work");
  const auto folder = options.folder.empty() ? home_ / "work" : options.folder;

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, (home_ / "in").c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (home_ / "out").c_str(), O_WRONLY | O_CREAT,
                                   0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (home_ / "err").c_str(), O_WRONLY | O_CREAT,
                                   0600);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  auto words = command;
  auto environment = program_environment(options.environment, home_.path());
  const int failure =
      posix_spawnp(&id_, words.front().c_str(), &actions, &attributes, null_ended_pointers(words).data(),
                   null_ended_pointers(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) throw std::system_error(failure, std::generic_category(), command.front());
}

Program::~Program() {
  ::kill(-id_, SIGKILL);
  has_ended(0);
}

void Program::send(int signal) const {
  if (!status_) ::kill(id_, signal);
}

bool Program::wait_for_error_text(std::string_view text) {
  while (true) {
    const bool ended = has_ended(WNOHANG);
    if (read_file(home_ / "err").find(text) != std::string::npos) return true;
    if (ended) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

ProgramResult Program::wait() {
  while (!has_ended(0)) {
  }
  return {status_.value_or(-1), read_file(home_ / "out"), read_file(home_ / "err")};
}

bool Program::has_ended(int wait_flags) {
  int status = 0;
  if (!status_ && ::waitpid(id_, &status, wait_flags) == id_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return status_.has_value();
}

ProgramResult run_program(const std::vector<std::string>& command, const ProgramOptions& options) {
  return Program(command, options).wait();
}

ProgramResult run_kernelscope(std::vector<std::string> arguments, const ProgramOptions& options) {
  arguments.insert(arguments.begin(), program_path("kernelscope"));
  return run_program(arguments, options);
}

}  // namespace ks::test
