#include "engine/import/collection/sources.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/base/error.h"
#include "engine/import/collection/duplicates.h"
#include "engine/import/limits.h"
#include "engine/store/store.h"

namespace ks {
namespace {

/// Pads each number to one width, so that plain order is the natural one.
std::string natural_order_key(std::string_view name) {
  constexpr std::size_t width = 20;
  std::string key;
  while (!name.empty()) {
    const std::size_t digits = std::min(name.find_first_not_of("0123456789"), name.size());
    if (digits > 0 && digits < width) key.append(width - digits, '0');
    key += name.substr(0, digits + 1);
    name.remove_prefix(std::min(digits + 1, name.size()));
  }
  return key;
}

std::vector<std::filesystem::path> files_in_folder(const std::filesystem::path& folder,
                                                   const std::stop_token& stop) {
  std::vector<std::pair<std::string, std::filesystem::path>> found;
  std::error_code failure;
  for (std::filesystem::recursive_directory_iterator entry(folder, failure), end; !failure && entry != end;
       entry.increment(failure)) {
    if (stop.stop_requested()) throw Cancelled();
    std::error_code ignored;
    if (entry->path().filename().native().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file(ignored) && entry->path().extension() != backup_extension &&
               !is_compute_companion(entry->path())) {
      found.emplace_back(natural_order_key(entry->path().native()), entry->path());
    }
    if (found.size() > limits::files) {
      throw Error(ErrorKind::bad_input, fmt::format("{}: it holds more than the limit of {} files",
                                                    folder.string(), format_count(limits::files)));
    }
  }
  if (failure)
    throw Error(ErrorKind::bad_input,
                fmt::format("{}: cannot list all of it: {}", folder.string(), failure.message()));
  if (found.empty()) throw Error(ErrorKind::bad_input, folder.string() + ": the folder holds no files");
  std::ranges::sort(found);
  std::vector<std::filesystem::path> files;
  files.reserve(found.size());
  for (auto& file : found) files.push_back(std::move(file.second));
  return files;
}

}  // namespace

std::vector<ListedSource> list_sources(const std::vector<std::filesystem::path>& paths,
                                       const std::stop_token& stop, std::vector<Warning>& warnings) {
  std::vector<ListedSource> sources;
  std::set<std::filesystem::path> seen;
  const auto add = [&](const std::filesystem::path& path, bool from_folder) {
    const std::string name = path == "-" ? "stdin" : path.string();
    std::error_code failure;
    const auto identity = std::filesystem::absolute(path, failure).lexically_normal();
    if (!seen.insert(identity).second) {
      warnings.push_back({name, {}, "it is given twice, and read once"});
      return;
    }
    const auto bytes = std::filesystem::file_size(path, failure);
    sources.push_back({{name, path}, from_folder, failure ? 0 : bytes});
  };
  for (const auto& path : paths) {
    std::error_code ignored;
    if (path == "-" || !std::filesystem::is_directory(path, ignored)) {
      add(path, false);
      continue;
    }
    for (const auto& file : files_in_folder(path, stop)) add(file, true);
  }
  return sources;
}

void spool_pipes(std::vector<ListedSource>& sources, const TemporaryFolder& folder,
                 const std::stop_token& stop, std::vector<Warning>& warnings) {
  for (std::size_t i = 0; i < sources.size(); ++i) {
    InputSource& source = sources[i].source;
    std::error_code ignored;
    if (source.text || (source.path != "-" && std::filesystem::is_regular_file(source.path, ignored)))
      continue;
    const auto copy = folder / std::to_string(i);
    Input input(source, stop);
    input.save_rest(copy);
    if (!input.damage().empty())
      warnings.push_back({source.name, {}, input.damage() + "; what came before is read"});
    source.path = copy;
  }
}

}  // namespace ks
