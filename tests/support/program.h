// Runs a program as a user would, and captures what it prints.
#pragma once

#include <filesystem>
#include <map>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/files.h"
#include "engine/base/process.h"

namespace ks::test {

struct ProgramOptions {
  std::string input;             ///< For stdin.
  std::filesystem::path folder;  ///< Where it runs; by default an empty temporary folder.
  /// Changes to the environment. A program has no display and a private home
  /// unless these say otherwise, and shares one workload cache with the other tests.
  std::map<std::string, std::string> environment;
};

struct ProgramResult {
  int status = 0;  ///< 128 plus the signal's number, if one ended it.
  std::string out;
  std::string err;
};

std::ostream& operator<<(std::ostream& stream, const ProgramResult& result);

/// A started program, in a process group of its own that the destructor kills.
class Program {
 public:
  explicit Program(const std::vector<std::string>& command, const ProgramOptions& options = {});

  /// To the whole group, as a terminal sends Ctrl-C.
  void send(int signal) const { process_.send_signal(signal); }
  /// Waits until stderr holds `text`. False if the program ended first.
  bool wait_for_error_text(std::string_view text);
  ProgramResult wait();

 private:
  TemporaryFolder home_;
  Process process_;
};

ProgramResult run_program(const std::vector<std::string>& command, const ProgramOptions& options = {});
/// Runs the built `kernelscope`.
ProgramResult run_kernelscope(std::vector<std::string> arguments, const ProgramOptions& options = {});

}  // namespace ks::test
