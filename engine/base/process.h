// Child processes. Arguments go to the program as they are: no shell ever sees them.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace ks {

struct Invocation {
  std::vector<std::string> words;
  /// Set on top of this process's environment.
  std::map<std::string, std::string> environment;
};

struct ExitStatus {
  int code = 0;
  int signal = 0;

  bool succeeded() const { return code == 0 && signal == 0; }
  /// "exited with status 2" or "was killed by signal 11 (Segmentation fault)".
  std::string text() const;
};

/// A running child, which is killed when its owner goes.
class Process {
 public:
  /// Descriptors for the child's standard streams. -1 shares this process's.
  struct Streams {
    int input = -1;
    int output = -1;
    int errors = -1;
  };
  /// A child in a group of its own is signalled together with its children, and cannot use the terminal.
  enum class Group { shared, own };

  /// Throws an `unavailable` Error if the program cannot be started.
  Process(const Invocation& command, Streams streams, Group group);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  pid_t id() const { return id_; }
  void send_signal(int signal) const;
  /// Empty if the child still runs after that long.
  std::optional<ExitStatus> wait_for(std::chrono::milliseconds patience);

 private:
  pid_t id_ = 0;
  Group group_;
  std::optional<ExitStatus> status_;
};

struct CapturedOutput {
  ExitStatus status;
  std::string output;  ///< stdout and stderr together.
};

/// Runs a command to its end. Throws Cancelled, having killed it, if stopped.
CapturedOutput run_to_end(const Invocation& command, const std::stop_token& stop = {});

/// Its children, theirs and so on. A process that is gone has none.
std::vector<pid_t> descendants_of(pid_t parent);

/// Looks along PATH.
std::optional<std::filesystem::path> find_program(const std::string& name);

}  // namespace ks
