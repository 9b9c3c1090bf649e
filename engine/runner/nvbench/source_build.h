// Compiles an nvbench source for one build: first to learn its benchmarks, and then for chosen types.
#pragma once

#include "engine/compile/build_setup.h"
#include "engine/compile/code_digest.h"
#include "engine/compile/shared_compiler.h"
#include "engine/runner/nvbench/declarations.h"
#include "engine/runner/nvbench/helper_library.h"

namespace ks {

struct NvbenchModule {
  /// Empty if it did not compile, and `failure` then has the compiler's words.
  std::filesystem::path path;
  std::string failure;
  /// Every file that went into it.
  std::vector<InputFile> inputs;
  CodeDigests code;
  double compile_s = 0;
  /// Both are set if it is linked with another build's helper library.
  std::filesystem::path own_object;
  std::filesystem::path borrowed_helper;
};

class SourceBuild {
 public:
  /// Compiles the source with none of its functions' templates, and reads its declarations.
  SourceBuild(SharedCompiler& compiler, const BuildSetup& setup, const std::stop_token& stop);
  /// Guesses that it declares what another build of the same text does, which saves that compile.
  SourceBuild(const BuildSetup& setup, const SourceBuild& alike);

  bool is_guessed() const { return is_guessed_; }
  const BuildLabel& label() const { return setup_.record.label; }
  const NvbenchModule& outline() const { return outline_; }
  const std::vector<DeclaredBenchmark>& benchmarks() const { return benchmarks_; }
  /// Null if it has none of that name.
  const DeclaredBenchmark* find(const std::string& name) const;

  /// One module has every benchmark that takes any of these types, since most of a compile is parsing.
  /// `lender` may be this build.
  NvbenchModule compile(const std::vector<Axes>& types, const SourceBuild& lender,
                        const std::stop_token& stop) const;

 private:
  CompileJob job_for(std::string source) const;
  CompileJob object_job(std::string source) const;
  CompileResult compile_helper(const HelperLibrary& helper, const std::stop_token& stop) const;
  std::vector<std::string> link_flags(bool has_helper) const;

  SharedCompiler& compiler_;
  const BuildSetup& setup_;
  NvbenchModule outline_;
  std::vector<DeclaredBenchmark> benchmarks_;
  /// Unknown in a build that is guessed.
  std::optional<HelperLibrary> helper_;
  bool is_guessed_ = false;
};

}  // namespace ks
