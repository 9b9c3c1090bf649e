#include "engine/compile/sealer.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/base/digest.h"
#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/locations.h"
#include "engine/base/text.h"
#include "engine/compile/code_digest.h"
#include "engine/compile/git.h"
#include "engine/model/seal.h"

namespace ks {
namespace {

namespace fs = std::filesystem;

/// Of the contents alone, so that machines with other paths agree.
std::string digest_of_all(const std::set<std::string>& digests) {
  return digest_of(join({digests.begin(), digests.end()}, ""));
}

[[noreturn]] void refuse_work_tree_file(const fs::path& file, const BuildSetup& setup, bool is_in_revision) {
  throw Error(
      ErrorKind::bad_input,
      fmt::format("{} must be built from {}, but the compiler read {} from the work tree. {}",
                  display_label(setup.record.label), setup.record.name, file.string(),
                  is_in_revision ? "Include it by a relative path or through -I, and not by an absolute one"
                                 : "That revision lacks it. If both sides are to share it, as a generated "
                                   "header, copy it out of the repository and name that folder with -I"));
}

/// Adds the patches of the files that the seal does not know yet.
void add_patches(const Build& sealed, const BuildSetup& setup, Build& seen) {
  for (Checkout checkout : setup.record.checkouts) {
    if (setup.revision && checkout.repository == setup.revision->repository()) continue;
    std::vector<std::string> files;
    for (const auto& entry : seen.inputs) {
      const auto relative = relative_within(entry.first, checkout.repository);
      if (relative && !sealed.inputs.contains(entry.first)) files.push_back(*relative);
    }
    checkout.patches = git::patches(checkout.repository, checkout.commit, files);
    seen.checkouts.push_back(std::move(checkout));
  }
}

}  // namespace

Sealer::Sealer(ModuleCache& cache, const std::string& place)
    : cache_(cache),
      where_(place.empty() ? "" : fmt::format(" behind '{}'", place)),
      own_folder_(fs::weakly_canonical(data_folder() / "workloads")),
      shipped_folder_(fs::weakly_canonical(cache_folder() / "sources")) {}

void Sealer::verify(Build& sealed) {
  Build seen;
  for (const auto& entry : sealed.inputs) {
    // A file that is missing here may belong to another machine.
    if (!entry.first.starts_with('/')) continue;
    if (const InputFile now = cache_.files().look_at(entry.first); !now.digest.empty())
      seen.inputs[entry.first] = now.digest;
  }
  const Toolchain& tools = cache_.toolchain();
  seen.inputs["the compiler" + where_] = digest_of(tools.identity);
  for (const auto& [name, value] : tools.environment)
    seen.inputs[fmt::format("${}{}", name, where_)] = digest_of(value);
  // A variable may also have been set, or unset, since.
  if (sealed.inputs.contains("the compiler" + where_)) {
    const auto require_in = [&](const Build& one, const Build& other) {
      for (const auto& entry : one.inputs) {
        const std::string& input = entry.first;
        const bool is_variable =
            input.starts_with('$') && input.substr(std::min(input.find(' '), input.size())) == where_;
        if (is_variable && !other.inputs.contains(input)) refuse_changed_input(sealed, input);
      }
    };
    require_in(seen, sealed);
    require_in(sealed, seen);
  }
  extend_seal(sealed, seen);
}

void Sealer::add_inputs(Build& sealed, const BuildSetup& setup, const std::string& workload,
                        const std::vector<InputFile>& inputs) {
  Build seen{.named_code = setup.named_paths.empty() ? NamedCode::none : NamedCode::unread};
  std::set<std::string> sources;
  std::set<std::string> toolkit;
  for (const InputFile& file : inputs) {
    const auto holds_it = [&](const fs::path& folder) {
      return relative_within(file.path, folder).has_value();
    };
    const bool is_named = std::ranges::any_of(setup.named_paths, holds_it) && !holds_it(own_folder_);
    // A repository may hold its toolkit, in a virtual environment.
    const auto& system = cache_.toolchain().system_folders;
    const auto system_folder = std::ranges::find_if(system, holds_it);
    const bool is_toolkit =
        system_folder != system.end() && std::ranges::none_of(setup.named_paths, [&](const fs::path& named) {
          return holds_it(named) && relative_within(named, *system_folder);
        });
    (is_toolkit ? toolkit : sources).insert(file.digest);
    if (is_toolkit) continue;
    if (is_named) seen.named_code = NamedCode::read;
    seen.inputs[admit(file, setup, sealed, seen)] = file.digest;
  }
  add_patches(sealed, setup, seen);
  if (!workload.empty()) {
    seen.inputs["which files " + workload + " includes"] = digest_of_all(sources);
    seen.inputs[fmt::format("the toolkit that {} uses{}", workload, where_)] = digest_of_all(toolkit);
  }
  extend_seal(sealed, seen);
}

void Sealer::add_fact(Build& sealed, const std::string& name, const std::string& value) const {
  extend_seal(sealed, {.inputs = {{name + where_, digest_of(value)}}});
}

std::string Sealer::admit(const InputFile& file, const BuildSetup& setup, const Build& sealed,
                          Build& seen) const {
  if (const auto own = relative_within(file.path, own_folder_)) return "KernelScope's " + own->string();
  if (relative_within(file.path, shipped_folder_)) return "the source " + file.digest;
  if (const auto& revision = setup.revision) {
    if (const auto committed = relative_within(file.path, revision->tree())) {
      revision->require_pristine(file.path);
      return fmt::format("{}:{}", short_commit(revision->commit()), committed->string());
    }
    if (const auto relative = relative_within(file.path, revision->repository())) {
      const bool is_in_revision = revision->redirect(file.path).has_value();
      if (is_in_revision || !relative_within(file.path, setup.new_benchmark_folder))
        refuse_work_tree_file(file.path, setup, is_in_revision);
      seen.new_files.insert(*relative);
    } else if (relative_within(file.path, setup.new_benchmark_folder)) {
      seen.new_files.insert(file.path);
    }
  }
  // Of a file that no compile has read before, only its date can say what it was when the run began.
  if (!sealed.inputs.contains(file.path) && file.has_changed_since(sealed.sealed_at_ns.value_or(0)))
    refuse_changed_input(sealed, file.path.string());
  return file.path;
}

void require_separable(const std::vector<std::vector<InputFile>>& inputs_of_builds) {
  std::map<std::string, std::pair<const InputFile*, const void*>> libraries;
  for (const auto& inputs : inputs_of_builds) {
    for (const InputFile& file : inputs) {
      const std::string name = shared_library_name(file.path);
      if (name.empty()) continue;
      const auto [first, build] = libraries.try_emplace(name, &file, &inputs).first->second;
      const auto is_first = [first = first](const InputFile& other) { return other.digest == first->digest; };
      // One build may read several files of a name, as a linker script and the library that it names.
      if (build == &inputs || std::ranges::any_of(inputs, is_first)) continue;
      throw Error(
          ErrorKind::bad_input,
          fmt::format("the builds link {} and {}, but one process can load only one {}.so, which both "
                      "would then run. Link them statically",
                      first->path.string(), file.path.string(), name));
    }
  }
}

}  // namespace ks
