#include "engine/runner/kernel_inspector.h"

#include <algorithm>

#include "engine/base/files.h"
#include "engine/inspect/code_object.h"

namespace ks {
namespace {

bool do_times_differ(const std::vector<Measurement>& results, const Margin& margin) {
  std::vector<double> times_s;
  for (const Measurement& result : results) {
    if (result.time_s) times_s.push_back(*result.time_s);
  }
  if (times_s.empty()) return false;
  const auto [least_s, most_s] = std::ranges::minmax(times_s);
  // A verdict rests on paired rounds, and so may be reached a little sooner than by the medians.
  return most_s > least_s * (1 + 0.75 * margin.fraction_at(least_s));
}

}  // namespace

void KernelInspector::prepare(const UnitModules& modules) {
  if (!disassembler_.program()) return;
  const std::scoped_lock lock(prepared_mutex_);
  for (const auto& module : modules) {
    if (prepared_.contains(module.second)) continue;
    prepared_[module.second] = workers_.ask([this, path = module.second](const std::stop_token& stop) {
      const std::string bytes = read_file(path);
      for (const ElfFile& object : code_objects_in(ElfFile(bytes))) disassembler_.prepare(object, stop);
    });
  }
}

void KernelInspector::await(const std::filesystem::path& module) {
  std::unique_lock lock(prepared_mutex_);
  const auto found = prepared_.find(module);
  if (found == prepared_.end()) return;
  const std::shared_future<void> done = found->second;
  lock.unlock();
  done.get();
}

void KernelInspector::learn_source_lines(SharedCompiler& compiler, const std::stop_token& stop) {
  // Another thread may have taken this one's twins, and must be done with them.
  const std::scoped_lock lock(twins_mutex_);
  for (const auto& twin : compiler.take_twins()) {
    const std::string bytes = read_file(twin);
    for (const ElfFile& file : code_objects_in(ElfFile(bytes))) {
      disassembler_.prepare(file, stop);
      auto listings = disassembler_.listings(file);
      for (const auto& [name, code] : read_code_object(file).kernels)
        twin_listings_.try_emplace({name, code.digest}, std::move(listings[name]));
    }
  }
}

void KernelInspector::add_all(const UnitModules& modules, Dataset& results) {
  for (const auto& [build, path] : modules) add(build, path, nullptr, results);
}

void KernelInspector::add_if_times_differ(const UnitModules& modules, const Margin& margin,
                                          Dataset& results) {
  if (!do_times_differ(results.measurements, margin)) return;
  const DispatchTable& table = results.dispatches;
  for (const auto& module : modules) {
    std::set<std::string> wanted;
    table.for_each([&](const Dispatch& row) {
      const bool is_own_kernel = table.activity(row) == Activity::kernel && row.launch != LaunchId::none &&
                                 results.measurements[index_of(row.measurement)].build == module.first;
      if (is_own_kernel && looked_for_.emplace(module.first, module.second, table.names[row.name]).second)
        wanted.insert(table.names[row.name]);
    });
    if (!wanted.empty()) add(module.first, module.second, &wanted, results);
  }
}

void KernelInspector::add(const BuildLabel& build, const std::filesystem::path& module,
                          const std::set<std::string>* wanted, Dataset& results) {
  await(module);
  const std::string bytes = read_file(module);
  for (const ElfFile& file : code_objects_in(ElfFile(bytes))) {
    CodeObject object = read_code_object(file);
    std::erase_if(object.kernels,
                  [&](const auto& kernel) { return wanted != nullptr && !wanted->contains(kernel.first); });
    if (object.kernels.empty()) continue;
    if (!disassembler_.program())
      results.provenance.push_back({"Assembly", "none: " + disassembler_.advice()});
    auto listings = disassembler_.listings(file);
    for (auto& [name, code] : object.kernels) {
      const KernelKey key{build, name, object.architecture};
      const auto [entry, is_new] = added_.try_emplace(key, code.digest);
      if (is_new) {
        const std::scoped_lock lock(twins_mutex_);
        const auto twin = twin_listings_.find({name, code.digest});
        code.assembly = twin != twin_listings_.end() ? twin->second : SharedText(std::move(listings[name]));
        results.kernel_code[key] = std::move(code);
      } else if (entry->second != code.digest) {
        // Nothing in a result says which of the two it ran, and no code is better than the wrong one.
        entry->second.clear();
        results.kernel_code[key] = {};
      }
    }
  }
}

}  // namespace ks
