// CCCL's nvbench_helper, which makes its benchmarks' inputs. It takes minutes to compile and includes all of
// CUB, so the builds of a run share the first one's wherever they can.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/compile/cache_store.h"
#include "engine/compile/input_files.h"

namespace ks {

struct HelperLibrary {
  std::filesystem::path source;
  /// Builds that agree in this can call one helper. It covers the helper's own files, the libraries'
  /// versions, and the flags but for macros that neither knows.
  std::string interface;
};

/// The one that a benchmark includes, going by the files that were read for it. A revision so gets its own,
/// wherever it kept it.
std::optional<HelperLibrary> find_helper(const std::vector<InputFile>& inputs,
                                         const std::vector<std::string>& flags);

/// A copy of the object whose instantiations of CUB, Thrust and libcu++ have other names. The linker then
/// cannot take one build's version of a function for another's.
std::filesystem::path isolate_helper(const std::filesystem::path& object, const CacheStore& store,
                                     const std::stop_token& stop);

/// The symbols of the kernels and device functions in an object file.
std::set<std::string> device_symbols_in(const std::filesystem::path& object);

}  // namespace ks
