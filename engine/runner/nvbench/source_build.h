// Compiles an nvbench source for one build: first to learn its benchmarks, and then for chosen types.
#pragma once

#include "engine/compile/build_setup.h"
#include "engine/compile/code_digest.h"
#include "engine/runner/nvbench/declarations.h"
#include "engine/runner/nvbench/shared_compiler.h"

namespace ks {

struct NvbenchModule {
  /// Empty if it did not compile, and `failure` then has the compiler's words.
  std::filesystem::path path;
  std::string failure;
  /// Every file that went into it.
  std::vector<InputFile> inputs;
  CodeDigests code;
  double compile_s = 0;
};

class SourceBuild {
 public:
  /// Compiles the source with none of its functions' templates, and reads its declarations.
  SourceBuild(SharedCompiler& compiler, const BuildSetup& setup, const std::stop_token& stop);

  const BuildLabel& label() const { return setup_.record.label; }
  const NvbenchModule& outline() const { return outline_; }
  const std::vector<DeclaredBenchmark>& benchmarks() const { return benchmarks_; }
  /// Null if it has none of that name.
  const DeclaredBenchmark* find(const std::string& name) const;

  /// One module has every benchmark that takes any of these types, since most of a compile is parsing.
  NvbenchModule compile(const std::vector<Axes>& types, const std::stop_token& stop) const;

 private:
  CompileJob job_for(std::string source) const;
  CompileJob object_job(std::string source) const;
  CompileJob helper_job() const;
  std::vector<std::string> link_flags() const;

  SharedCompiler& compiler_;
  const BuildSetup& setup_;
  NvbenchModule outline_;
  std::vector<DeclaredBenchmark> benchmarks_;
  /// The source of CCCL's helper library, if it is used.
  std::filesystem::path helper_;
};

}  // namespace ks
