// Builds the instantiations of a workload for one build.
#pragma once

#include <string>
#include <vector>

#include "engine/compile/build_setup.h"
#include "engine/compile/code_digest.h"
#include "engine/compile/shared_compiler.h"
#include "engine/model/measurement.h"

namespace ks {

struct BuiltVariant {
  /// `measured` stands for "compiled"; else `refused` or `not_compiled`, with the compiler's words.
  Outcome outcome = Outcome::measured;
  std::string message;
  std::filesystem::path module;
  std::uint32_t index_in_module = 0;
  CodeDigests code;
};

struct WorkloadBuild {
  std::vector<BuiltVariant> variants;
  /// Of each module that compiled.
  std::vector<std::vector<InputFile>> inputs;
  double compile_s = 0;
};

/// Template errors can run to megabytes, and the cause is near the top.
std::string start_of_diagnostics(std::string_view output);

/// Each variant is a list of template arguments, such as "I8, I32". They share one module where they
/// can, since most of a compile is parsing. One that fails a static assertion which another passes is
/// `refused`.
WorkloadBuild build_workload(SharedCompiler& compiler, const BuildSetup& setup,
                             const std::vector<std::string>& variants, const std::stop_token& stop = {});

}  // namespace ks
