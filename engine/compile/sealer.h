// Checks the files that a compile read against a build's revision and seal, and adds them to its record.
#pragma once

#include <string>
#include <vector>

#include "engine/compile/build_setup.h"
#include "engine/compile/module_cache.h"

namespace ks {

class Sealer {
 public:
  /// `place` tells this machine from the run's others, which may have other compilers.
  Sealer(ModuleCache& cache, const std::string& place);

  /// Throws an Error that names a sealed file, compiler or variable that has changed.
  void verify(Build& sealed);
  /// Throws an Error that names a file which changed after the run began, or which the build's revision
  /// does not hold. With a `workload`, these are all the files that it will ever read.
  void add_inputs(Build& sealed, const BuildSetup& setup, const std::string& workload,
                  const std::vector<InputFile>& inputs);
  void add_fact(Build& sealed, const std::string& name, const std::string& value) const;

 private:
  /// The name of a file in the seal.
  std::string admit(const InputFile& file, const BuildSetup& setup, const Build& sealed, Build& seen) const;

  ModuleCache& cache_;
  std::string where_;
  /// KernelScope's workloads and headers, and the sources that the engine has sent.
  std::filesystem::path own_folder_;
  std::filesystem::path shipped_folder_;
};

/// Throws if two builds link different shared libraries of one name. A process loads only the first.
void require_separable(const std::vector<std::vector<InputFile>>& inputs_of_builds);

}  // namespace ks
