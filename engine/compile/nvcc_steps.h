// Runs the very commands that nvcc would, but the host's beside the device's, and the host compiler only for
// code that it has not seen.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/base/process.h"
#include "engine/compile/cache_store.h"
#include "engine/compile/token_digest.h"

namespace ks {

class NvccSteps {
 public:
  /// Empty unless the dry run is that of one CUDA source for one architecture, in steps that are known here.
  /// `nvcc` names a source called module.cu, and `compilers` stands for their versions.
  static std::optional<NvccSteps> plan(const Invocation& nvcc, const std::filesystem::path& scratch,
                                       std::string compilers, const std::stop_token& stop);

  /// For the host and for the device.
  CapturedOutput preprocess(const std::stop_token& stop) const;
  /// These two need preprocess().
  std::vector<std::string> preprocessed_files() const;
  std::string preprocessed_digest() const;
  /// All the other steps. Empty if they cannot be shown to make what nvcc makes.
  std::optional<CapturedOutput> finish(const CacheStore& store, const std::stop_token& stop) const;

 private:
  NvccSteps() = default;

  bool take_command(const std::string& command);
  /// Runs them in turn until one fails.
  CapturedOutput run(const std::vector<std::string>& commands, const std::stop_token& stop) const;
  CapturedOutput run_side_by_side(const std::vector<std::string>& one, const std::vector<std::string>& other,
                                  const std::stop_token& stop) const;
  CapturedOutput run_front_ends(const std::stop_token& stop) const;
  std::optional<CapturedOutput> compile_host_code(const CacheStore& store, const std::stop_token& stop) const;
  std::string file(const char* suffix) const { return scratch_ + "/module." + suffix; }

  std::string scratch_;
  std::string compilers_;
  std::map<std::string, std::string> environment_;
  LineNumbers lines_ = LineNumbers::ignored;

  std::string host_preprocessor_;
  std::string device_preprocessor_;
  std::string cudafe_;
  /// cicc, ptxas and fatbinary.
  std::vector<std::string> device_steps_;
  std::string host_compiler_;
  std::vector<std::string> link_steps_;
};

}  // namespace ks
