#include "engine/compile/build_setup.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "engine/base/digest.h"
#include "engine/base/environment.h"
#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/locations.h"
#include "engine/base/text.h"
#include "engine/catalog/catalog.h"
#include "engine/catalog/directives.h"
#include "engine/compile/flag_paths.h"
#include "engine/compile/git.h"
#include "engine/compile/header_folders.h"
#include "engine/compile/project_flags.h"

namespace ks {
namespace {

namespace fs = std::filesystem;

/// A user's file is compiled where it lies if this machine has it too, so that it finds its own headers.
fs::path locate_source(const WorkloadSource& workload) {
  if (workload.is_builtin()) return builtin_source(workload.name);
  fs::path original = workload.path;
  if (fs::is_regular_file(original) && read_file(original) == workload.text) return original;
  fs::path copy = cache_folder() / "sources" / digest_of(workload.text) / original.filename();
  fs::create_directories(copy.parent_path());
  // The builds are resolved side by side, and the seal would take a second write for an edit.
  static std::mutex writing;
  const std::scoped_lock lock(writing);
  if (!fs::exists(copy) || read_file(copy) != workload.text) write_file(copy, workload.text);
  return copy;
}

/// Sets the source if one of the paths is a file, and returns the folders.
std::vector<fs::path> take_paths(const BuildSpec& spec, BuildSetup& setup) {
  std::vector<fs::path> trees;
  for (const std::string& path : spec.paths) {
    if (fs::is_directory(path)) {
      setup.record.folders.push_back(trees.emplace_back(fs::canonical(path)));
    } else if (fs::is_regular_file(path)) {
      setup.record.source = setup.source = fs::canonical(path);
    } else {
      throw Error(
          ErrorKind::bad_input,
          fmt::format("'{}' does not exist. A side is a folder, a source file, git:REV or flags:-DNAME=1",
                      path));
    }
  }
  return trees;
}

const Checkout* find_checkout(const Build& build, const fs::path& repository) {
  const auto found = std::ranges::find(build.checkouts, repository.string(), &Checkout::repository);
  return found == build.checkouts.end() ? nullptr : &*found;
}

std::string commit_for(const std::string& revision, const fs::path& repository, const Build& sealed) {
  const Checkout* pinned = find_checkout(sealed, repository);
  const std::string& wanted = pinned != nullptr ? pinned->commit : revision;
  if (const auto commit = git::commit_of(repository, wanted)) return *commit;
  throw Error(ErrorKind::bad_input, fmt::format("{} has no revision '{}'", repository.string(), wanted));
}

/// A benchmark that is newer than the revision is used as it is, against that revision's headers. Returns a
/// folder of its own new headers, to be searched last so that they hide none of the revision's.
std::optional<fs::path> move_source(const Revision& revision, BuildSetup& setup) {
  const auto relative = relative_within(setup.source, revision.repository());
  if (const auto own = revision.redirect(setup.source)) {
    setup.source = *own;
    return std::nullopt;
  }
  setup.new_benchmark_folder = setup.source.parent_path();
  if (!relative) return std::nullopt;
  setup.source = revision.overlay({*relative}) / *relative;
  return revision.overlay(revision.additions_below(relative->parent_path())) / relative->parent_path();
}

fs::path snapshot_of_source(const Revision& snapshot, const fs::path& source) {
  if (const auto copy = snapshot.redirect(source)) return *copy;
  throw Error(ErrorKind::bad_input,
              fmt::format("the attempt that is Ref has no copy of {}", source.string()));
}

/// Those of the build's own source, or a changed @flags line would apply to both sides. A source that
/// stands in for the workload's and declares nothing gets the workload's.
std::vector<std::string> directive_flags(const BuildSetup& setup, const fs::path& workload,
                                         BackendKind backend) {
  Directives own = read_directives(read_file(setup.source), setup.source);
  if (!setup.record.source.empty() && own.flags.empty() && own.workload.axes.empty())
    own = read_directives(read_file(workload), workload);
  return own.flags[backend];
}

/// A build's source is in its revision by now, so CCCL's folders are that revision's.
std::vector<std::string> nvbench_flags(BuildSetup& setup, const fs::path& workload, BackendKind backend) {
  auto flags = project_flags(workload, backend);
  setup.record.inputs["the project's command for " + workload.string()] = digest_of(join(flags, "\n"));
  auto folders = cccl_include_folders(setup.source);
  if (folders.empty() && (!setup.revision || setup.revision->repository() == "/"))
    folders = cccl_include_folders(workload);
  for (const fs::path& folder : folders) flags.push_back("-I" + folder.string());
  return flags;
}

std::string name_of(const BuildSpec& spec, const std::optional<Revision>& revision) {
  if (spec.is_default()) return "the default build";
  auto names = spec.parts();
  if (revision) {
    names.front() += fmt::format(" ({})", short_commit(revision->commit()));
  } else if (spec.revision) {
    names.front() = "the work tree";
  }
  return join(names, " ");
}

void redirect_search_variables(const Revision& revision, BuildSetup& setup) {
  for (const char* variable :
       {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "PYTHONPATH"}) {
    const auto value = environment_value(variable);
    if (!value) continue;
    std::vector<std::string> folders;
    for (const fs::path folder : split(*value, ':'))
      folders.push_back(revision.redirect(folder.empty() ? "." : folder).value_or(folder));
    setup.environment[variable] = join(folders, ":");
  }
}

}  // namespace

BuildSetup BuildResolver::resolve(const BuildSpec& spec, const WorkloadSource& workload, const Build& sealed,
                                  const std::stop_token& stop) {
  const fs::path located = locate_source(workload);
  BuildSetup setup{.source = located, .record = {.label = spec.label, .flags = spec.flags}};
  const auto own_trees = take_paths(spec, setup);
  std::vector<fs::path> common_trees;
  if (!options_.library.empty()) common_trees.push_back(checked_library(options_.library));
  const bool is_users = !workload.is_builtin() || !setup.record.source.empty();
  const bool is_shipped = !workload.is_builtin() && setup.source == located && located != workload.path;

  std::vector<fs::path> places = own_trees;
  places.insert(places.end(), common_trees.begin(), common_trees.end());
  if (is_users && !is_shipped) places.push_back(setup.source.parent_path());
  // The workload's own project is searched whether or not a revision is asked for.
  std::vector<fs::path> projects;
  if (spec.revision) {
    // Both sides would get the engine's text of the file, and so hide any change in it.
    if (is_shipped && (places.empty() || fs::exists(workload.path))) {
      throw Error(
          ErrorKind::bad_input,
          fmt::format("git:{} needs {} on the machine that measures, with the content that it has here",
                      *spec.revision, workload.path));
    }
    projects.push_back(repository_for(*spec.revision, places));
  }
  if (is_users && !is_shipped) {
    const auto& own = repository_of(setup.source.parent_path());
    if (own && (projects.empty() || projects.front() != *own)) projects.push_back(*own);
  }

  std::optional<fs::path> new_headers;
  if (!spec.revision.value_or("").empty()) {
    const std::string commit = commit_for(spec.revision.value_or(""), projects.front(), sealed);
    const Revision& revision = setup.revision.emplace(projects.front(), commit, stop);
    setup.record.checkouts.push_back({projects.front(), commit});
    // Two runners that start together may find the revision at different commits.
    setup.record.inputs["the revision of " + projects.front().string()] = commit;
    if (is_users) new_headers = move_source(revision, setup);
  } else if (!spec.snapshot.empty()) {
    const Revision& snapshot = setup.revision.emplace(Revision::of_snapshot(spec.snapshot));
    if (is_users)
      setup.source =
          snapshot_of_source(snapshot, setup.record.source.empty() ? workload.path : setup.record.source);
  }
  if (setup.revision) redirect_search_variables(*setup.revision, setup);
  for (const auto& folders : {projects, places}) {
    for (const fs::path& folder : folders) add_work_tree(folder, sealed, setup.record);
  }

  // What the revision lacks keeps its path, so that reading from it is refused by name.
  const auto redirect = [&](const fs::path& path) {
    const fs::path whole = fs::absolute(path);
    return setup.revision ? setup.revision->redirect(whole).value_or(whole) : whole;
  };
  const auto search = [&](const std::vector<fs::path>& folders) {
    setup.include_folders.insert(setup.include_folders.end(), folders.begin(), folders.end());
  };
  const SortedFlags own_flags = sort_flags(spec.flags, redirect);
  const SortedFlags declared =
      sort_flags(workload.kind == WorkloadKind::nvbench ? nvbench_flags(setup, located, options_.backend)
                                                        : directive_flags(setup, located, options_.backend),
                 redirect);
  search(own_flags.include_folders);
  for (const fs::path& tree : own_trees) search(header_folders(redirect(tree)));
  setup.named_paths = setup.include_folders;
  setup.own_folder_count = setup.include_folders.size();
  for (const std::string& folder : options_.include_folders)
    search({redirect(checked_include_folder(folder))});
  for (const fs::path& tree : common_trees) search(header_folders(redirect(tree)));
  search(declared.include_folders);
  for (const fs::path& tree : projects) search(header_folders(redirect(tree)));
  if (new_headers) search({*new_headers});
  setup.flags = declared.others;
  setup.flags.insert(setup.flags.end(), own_flags.others.begin(), own_flags.others.end());

  for (const fs::path& tree : own_trees) setup.named_paths.push_back(redirect(tree));
  if (spec.revision) setup.named_paths.push_back(redirect(projects.front()));
  if (!setup.record.source.empty()) setup.named_paths.push_back(setup.source);
  for (fs::path& path : setup.named_paths) path = fs::weakly_canonical(path);
  if (!workload.is_builtin()) setup.record.inputs["the workload " + workload.path] = digest_of(workload.text);
  setup.record.name = name_of(spec, setup.revision);
  return setup;
}

const std::optional<fs::path>& BuildResolver::repository_of(const fs::path& folder) {
  const auto [entry, is_new] = repositories_.try_emplace(folder);
  if (is_new) entry->second = git::repository_of(folder);
  return entry->second;
}

fs::path BuildResolver::repository_for(const std::string& revision, const std::vector<fs::path>& places) {
  for (const fs::path& place : places) {
    if (const auto& repository = repository_of(place)) return *repository;
  }
  if (const auto& repository = repository_of(fs::current_path())) return *repository;
  throw Error(ErrorKind::bad_input,
              fmt::format("git:{} needs a repository: run inside one, or name it with --cccl DIR", revision));
}

void BuildResolver::add_work_tree(const fs::path& folder, const Build& sealed, Build& record) {
  const auto& repository = repository_of(folder);
  if (!repository || find_checkout(record, *repository) != nullptr) return;
  if (const Checkout* known = find_checkout(sealed, *repository)) {
    record.checkouts.push_back(*known);
  } else if (const auto head = git::commit_of(*repository, "HEAD")) {
    record.checkouts.push_back({*repository, *head, git::is_edited(*repository)});
  }
}

}  // namespace ks
