// Adds the kernels' code to a run's results. It only reads the modules that are timed, so it cannot change
// them.
#pragma once

#include <map>
#include <mutex>
#include <set>
#include <stop_token>

#include "engine/base/work_queue.h"
#include "engine/compile/shared_compiler.h"
#include "engine/compile/toolchain.h"
#include "engine/inspect/disassembler.h"
#include "engine/model/dataset.h"
#include "engine/model/paired_verdict.h"
#include "engine/runner/workload.h"

namespace ks {

/// prepare() and learn_source_lines() are safe to use from several threads, beside one that uses the rest.
class KernelInspector {
 public:
  KernelInspector(const Toolchain& tools, unsigned jobs)
      : disassembler_(tools.backend, tools.root), workers_(disassembler_.program() ? jobs : 0) {}

  /// Begins to disassemble in the background. Only a row that differs will wait for it.
  void prepare(const UnitModules& modules);
  /// A kernel then gets the listing of its twin, if the two have the very same machine code.
  void learn_source_lines(SharedCompiler& compiler, const std::stop_token& stop);
  /// Every kernel of these modules.
  void add_all(const UnitModules& modules, Dataset& results);
  /// The kernels that the results of one configuration ran, if their times differ. Listings are large, so
  /// each is sent once.
  void add_if_times_differ(const UnitModules& modules, const Margin& margin, Dataset& results);

 private:
  void await(const std::filesystem::path& module);
  /// Null `wanted` stands for all.
  void add(const BuildLabel& build, const std::filesystem::path& module, const std::set<std::string>* wanted,
           Dataset& results);

  Disassembler disassembler_;
  std::mutex twins_mutex_;
  /// By the symbol and the digest of its code.
  std::map<std::pair<std::string, std::string>, SharedText> twin_listings_;
  /// The digest of each kernel that was added. Empty once two modules have different code under one name.
  std::map<KernelKey, std::string> added_;
  std::set<std::tuple<BuildLabel, std::filesystem::path, std::string>> looked_for_;
  std::mutex prepared_mutex_;
  std::map<std::filesystem::path, std::shared_future<void>> prepared_;
  WorkQueue workers_;
};

}  // namespace ks
