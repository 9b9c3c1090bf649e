#include "engine/runner/nvbench/helper_library.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "engine/base/digest.h"
#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/process.h"
#include "engine/base/text.h"
#include "engine/catalog/cccl_layout.h"
#include "engine/inspect/elf_file.h"

namespace ks {
namespace {

namespace fs = std::filesystem;

bool may_steer_helper(std::string_view flag, std::string_view helper_text) {
  if (!flag.starts_with("-D") && !flag.starts_with("-U")) return true;
  const std::string_view name = split(flag.substr(2), '=').front();
  if (name.starts_with("TUNE_")) return false;
  const auto is_prefix = [&](const char* prefix) { return name.starts_with(prefix); };
  return helper_text.find(name) != std::string_view::npos ||
         std::ranges::any_of(
             std::initializer_list<const char*>{"_", "CUB_", "THRUST_", "CCCL_", "LIBCUDACXX_"}, is_prefix);
}

/// Capitals after _Z say what the symbol is, such as a static local, a table or a const member.
bool is_library_symbol(std::string_view symbol) {
  if (!symbol.starts_with("_Z")) return false;
  symbol.remove_prefix(std::min(symbol.find_first_of("0123456789"), symbol.size()));
  return symbol.starts_with("3cub") || symbol.starts_with("6thrust") || symbol.starts_with("4cuda");
}

std::string run_binutils(std::vector<std::string> words, const std::stop_token& stop) {
  const std::string program = words.front();
  auto [status, output] = run_to_end({std::move(words)}, stop);
  if (!status.succeeded())
    throw Error(ErrorKind::failed,
                fmt::format("{} failed on nvbench_helper: {:.400}", program, trim(output)));
  return std::move(output);
}

}  // namespace

std::optional<HelperLibrary> find_helper(const std::vector<InputFile>& inputs,
                                         const std::vector<std::string>& flags) {
  std::optional<fs::path> source;
  for (const InputFile& file : inputs) {
    if (const auto found = cccl_helper_source(file.path)) source = found;
  }
  if (!source) return std::nullopt;
  std::string text = read_file(*source);
  std::set<std::string> versions;
  for (const InputFile& file : inputs) {
    if (file.path.parent_path() == source->parent_path()) text += read_file(file.path);
    if (file.path.stem() == "version" && file.path.has_extension()) versions.insert(file.digest);
  }
  std::string interface = text + join({versions.begin(), versions.end()}, "");
  for (const std::string& flag : flags) interface += may_steer_helper(flag, text) ? flag + "\n" : "";
  return HelperLibrary{*source, digest_of(interface)};
}

fs::path isolate_helper(const fs::path& object, const CacheStore& store, const std::stop_token& stop) {
  // Every build asks at once.
  static std::mutex isolating;
  const std::scoped_lock lock(isolating);
  const std::string key = digest_of("isolated " + object.filename().string());
  if (const auto kept = store.find_file(key)) return *kept;
  std::set<std::string_view> symbols;
  const std::string listing = run_binutils({"nm", "--defined-only", "--portability", object}, stop);
  for (const auto line : split(listing, '\n')) symbols.insert(line.substr(0, line.find(' ')));
  std::string new_names;
  for (const auto symbol : symbols)
    new_names += is_library_symbol(symbol) ? fmt::format("{0} {0}.helper\n", symbol) : "";
  if (new_names.empty()) return object;
  const TemporaryFolder scratch(store.scratch_folder());
  write_file(scratch / "names", new_names);
  run_binutils({"objcopy", "--redefine-syms", scratch / "names", object, scratch / "isolated.o"}, stop);
  fs::path kept = store.keep_file(scratch / "isolated.o", ".o");
  store.index_file(key, kept);
  return kept;
}

std::set<std::string> device_symbols_in(const fs::path& object) {
  const std::string bytes = read_file(object);
  std::set<std::string> symbols;
  for (const ElfFile& code : code_objects_in(ElfFile(bytes))) {
    for (const ElfFunction& function : code.functions()) symbols.emplace(function.name);
  }
  return symbols;
}

}  // namespace ks
