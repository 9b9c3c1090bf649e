#include "engine/base/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <fstream>
#include <thread>

#include "engine/base/descriptor.h"
#include "engine/base/error.h"
#include "engine/base/text.h"

namespace ks {
namespace {

std::vector<std::string> environment_with(const std::map<std::string, std::string>& changes) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!changes.contains(std::string(split(*entry, '=').front()))) entries.emplace_back(*entry);
  }
  for (const auto& [name, value] : changes) entries.push_back(fmt::format("{}={}", name, value));
  return entries;
}

std::vector<char*> null_terminated(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

std::string ExitStatus::text() const {
  if (signal == 0) return fmt::format("exited with status {}", code);
  return fmt::format("was killed by signal {} ({})", signal, ::strsignal(signal));
}

Process::Process(const Invocation& command, Streams streams, Group group) : group_(group) {
  auto words = command.words;
  auto environment = environment_with(command.environment);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (streams.input >= 0) posix_spawn_file_actions_adddup2(&actions, streams.input, STDIN_FILENO);
  if (streams.output >= 0) posix_spawn_file_actions_adddup2(&actions, streams.output, STDOUT_FILENO);
  if (streams.errors >= 0) posix_spawn_file_actions_adddup2(&actions, streams.errors, STDERR_FILENO);

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  for (const int signal : {SIGINT, SIGTERM, SIGPIPE}) sigaddset(&signals, signal);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  constexpr short always = POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF;
  posix_spawnattr_setflags(&attributes, group == Group::own ? always | POSIX_SPAWN_SETPGROUP : always);

  const int error = ::posix_spawnp(&id_, words.at(0).c_str(), &actions, &attributes,
                                   null_terminated(words).data(), null_terminated(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw Error(ErrorKind::unavailable,
                fmt::format("cannot start {}: {}", words[0], std::generic_category().message(error)));
  }
}

Process::~Process() {
  send_signal(SIGKILL);
  // A process stuck in a GPU driver can outlive SIGKILL, and must not hang its owner too.
  wait_for(std::chrono::seconds(5));
}

void Process::send_signal(int signal) const {
  if (!status_) ::kill(group_ == Group::own ? -id_ : id_, signal);
}

std::optional<ExitStatus> Process::wait_for(std::chrono::milliseconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!status_) {
    int raw = 0;
    if (::waitpid(id_, &raw, WNOHANG) != 0) {
      status_ = WIFSIGNALED(raw) ? ExitStatus{0, WTERMSIG(raw)} : ExitStatus{WEXITSTATUS(raw), 0};
    } else if (std::chrono::steady_clock::now() >= deadline) {
      break;
    } else {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }
  return status_;
}

CapturedOutput run_to_end(const Invocation& command, const std::stop_token& stop) {
  Pipe pipe;
  const Descriptor nothing(::open("/dev/null", O_RDONLY | O_CLOEXEC));
  Process process(command, {nothing.number(), pipe.writer.number(), pipe.writer.number()},
                  Process::Group::own);
  pipe.writer.close();

  constexpr std::chrono::milliseconds step(20);
  CapturedOutput result;
  while (!stop.stop_requested()) {
    if (pipe.reader.is_open()) {
      pollfd waiting{pipe.reader.number(), POLLIN, 0};
      if (::poll(&waiting, 1, step.count()) > 0) pipe.reader.read_into(result.output);
    } else if (const auto status = process.wait_for(step)) {
      result.status = *status;
      return result;
    }
  }
  throw Cancelled();
}

std::vector<pid_t> descendants_of(pid_t parent) {
  std::multimap<pid_t, pid_t> children;
  std::error_code gone;
  for (const auto& entry : std::filesystem::directory_iterator("/proc", gone)) {
    const auto id = parse_integer(entry.path().filename().string());
    // "PID (NAME) STATE PARENT ...", where the name may hold anything.
    std::string status;
    if (!id || !std::getline(std::ifstream(entry.path() / "stat"), status, '\0')) continue;
    const auto fields = split_words(std::string_view(status).substr(status.rfind(')') + 1));
    if (fields.size() > 1) children.emplace(parse_integer(fields[1]).value_or(0), *id);
  }
  std::vector<pid_t> found{parent};
  for (std::size_t i = 0; i < found.size() && i <= children.size(); ++i) {
    for (auto [child, end] = children.equal_range(found[i]); child != end; ++child)
      found.push_back(child->second);
  }
  found.erase(found.begin());
  return found;
}

std::optional<std::filesystem::path> find_program(const std::string& name) {
  const auto is_program = [](const std::filesystem::path& path) {
    return ::access(path.c_str(), X_OK) == 0 && !std::filesystem::is_directory(path);
  };
  if (name.find('/') != std::string::npos) {
    return is_program(name) ? std::optional(std::filesystem::absolute(name)) : std::nullopt;
  }
  const char* folders = std::getenv("PATH");
  for (const auto folder : split(folders != nullptr ? folders : "", ':')) {
    const auto path = std::filesystem::path(folder) / name;
    if (!folder.empty() && is_program(path)) return std::filesystem::absolute(path);
  }
  return std::nullopt;
}

}  // namespace ks
