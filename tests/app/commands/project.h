// A user's git repository with a benchmark that sleeps for as long as its headers and flags say.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "tests/support/program.h"

namespace ks::test {

/// Holds include/x.h and include/y.h, committed on `main`. The work tree is on another branch.
class Project {
 public:
  Project();

  std::filesystem::path path(const std::string& name = {}) const { return root_ / name; }
  /// Beside the repository.
  std::filesystem::path outside(const std::string& name) const { return folder_ / name; }
  void write(const std::filesystem::path& name, const std::string& text) const;
  /// A header that defines the sleep, in units of half a millisecond.
  void write_delay(const std::filesystem::path& name, int units) const;
  /// bench/x.cu, with these lines on top. They must define DELAY.
  void write_benchmark(const std::string& lines) const;
  std::string git(std::vector<std::string> words) const;
  void commit() const;
  /// Commits, and makes that `main`.
  void release() const;

  /// `kernelscope run bench/x.cu ... -o out.kscope`, on the CPU.
  std::vector<std::string> run_command(const std::vector<std::string>& arguments) const;
  ProgramResult run(const std::vector<std::string>& arguments) const;
  ProgramResult kernelscope(const std::vector<std::string>& arguments) const;
  /// Runs a comparison of 60 rows, and stops it with this signal after the first.
  void interrupt(std::vector<std::string> arguments, int signal) const;
  /// `compare out.kscope --fail-on slower`.
  ProgramResult gate() const;
  nlohmann::json info() const;
  /// The DELAY that the last row of this side was compiled with.
  int delay_of(const nlohmann::json& side) const;

  ProgramOptions options;

 private:
  TemporaryFolder folder_;
  std::filesystem::path root_;
};

}  // namespace ks::test
