#include "engine/compile/project_flags.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/shell_words.h"
#include "engine/base/text.h"
#include "engine/catalog/cccl_layout.h"
#include "engine/compile/flag_paths.h"
#include "engine/compile/header_folders.h"

namespace ks {
namespace {

namespace fs = std::filesystem;

struct CompileCommand {
  fs::path folder;
  std::vector<std::string> words;
};

/// In the folder, in its build folders, and in those of their presets.
std::vector<fs::path> command_files_at(const fs::path& folder) {
  std::vector<fs::path> files;
  const auto look_in = [&](const fs::path& place) {
    if (std::error_code absent; fs::is_regular_file(place / "compile_commands.json", absent))
      files.push_back(place / "compile_commands.json");
  };
  const auto entries_of = [](const fs::path& place) {
    std::error_code unreadable;
    return std::set<fs::path>(fs::directory_iterator(place, unreadable), {});
  };
  look_in(folder);
  for (const fs::path& build : entries_of(folder)) {
    if (!build.filename().string().starts_with("build")) continue;
    look_in(build);
    std::ranges::for_each(entries_of(build), look_in);
  }
  return files;
}

std::optional<CompileCommand> command_in(const fs::path& file, const fs::path& source) {
  try {
    for (const auto& entry : nlohmann::json::parse(read_file(file))) {
      const fs::path folder = fs::canonical(file).parent_path() / entry.at("directory").get<std::string>();
      const fs::path compiled = folder / entry.at("file").get<std::string>();
      if (std::error_code absent; !fs::equivalent(compiled, source, absent)) continue;
      return CompileCommand{folder, entry.contains("arguments")
                                        ? entry.at("arguments").get<std::vector<std::string>>()
                                        : split_shell_words(entry.at("command").get<std::string>())};
    }
  } catch (const nlohmann::json::exception& error) {
    throw Error(ErrorKind::bad_input, fmt::format("{} is damaged: {:.200}", file.string(), error.what()));
  }
  return std::nullopt;
}

std::optional<CompileCommand> command_for(const fs::path& source) {
  for (fs::path folder = source.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
    for (const fs::path& file : command_files_at(folder)) {
      if (auto command = command_in(file, source)) return command;
    }
    if (std::error_code absent; fs::exists(folder / ".git", absent)) break;
  }
  return std::nullopt;
}

/// A revision could not redirect the folders that a response file hides.
std::vector<std::string> with_response_files(const CompileCommand& command) {
  std::vector<std::string> words;
  for (std::size_t i = 0; i < command.words.size(); ++i) {
    const std::string& word = command.words[i];
    const bool names_next = (word == "--options-file" || word == "-optf") && i + 1 < command.words.size();
    if (!names_next && !word.starts_with('@')) {
      words.push_back(word);
      continue;
    }
    const fs::path file = command.folder / (names_next ? command.words[++i] : word.substr(1));
    std::ranges::move(split_shell_words(read_file(file)), std::back_inserter(words));
  }
  return words;
}

bool starts_with_any(const std::string& word, std::initializer_list<const char*> prefixes) {
  return std::ranges::any_of(prefixes, [&](const char* prefix) { return word.starts_with(prefix); });
}

std::vector<std::string> without_build_steps(const std::vector<std::string>& words, const fs::path& source) {
  static const std::set<std::string> with_value{
      "-o", "-x", "-MF", "-MT", "-MQ", "-gencode", "-arch", "--generate-code", "-code", "--gpu-architecture"};
  static const std::set<std::string> alone{"-c", "-MD", "-MMD", "-MP", "-fPIE"};
  std::vector<std::string> flags;
  // A launcher such as ccache may stand before the compiler.
  auto word = std::ranges::find_if(words, [](const std::string& one) { return one.starts_with('-'); });
  for (; word != words.end(); ++word) {
    const bool has_next = word + 1 != words.end();
    // nvcc's -Werror takes a word, and gcc's none.
    const bool is_nvcc_werror = (*word == "-Werror" || *word == "--Werror") && has_next &&
                                !word[1].starts_with('-') && !fs::path(word[1]).has_extension();
    if (has_next && (with_value.contains(*word) || is_nvcc_werror)) {
      ++word;
    } else if (*word == "-dc") {
      flags.emplace_back("-rdc=true");
    } else if (!alone.contains(*word) &&
               (word->starts_with('-') || fs::path(*word).filename() != source.filename()) &&
               !starts_with_any(
                   *word, {"-Werror", "--Werror", "-Xcompiler=-Werror", "-Xcudafe=--promote_warnings",
                           "-gencode=", "--generate-code=", "-arch=", "-code=", "--gpu-architecture="})) {
      flags.push_back(*word);
    }
  }
  return flags;
}

/// For a source that its project gives to nvcc, and that runs on the CPU here.
std::vector<std::string> for_plain_compiler(const std::vector<std::string>& nvcc_flags) {
  std::vector<std::string> flags;
  for (std::size_t i = 0; i < nvcc_flags.size(); ++i) {
    const std::string& flag = nvcc_flags[i];
    const bool has_next = i + 1 < nvcc_flags.size();
    if (starts_with_any(flag, {"-Xcompiler"})) {
      const std::string list =
          flag == "-Xcompiler" && has_next ? nvcc_flags[++i] : flag.substr(flag.find('=') + 1);
      for (const auto part : split(list, ',')) flags.emplace_back(part);
    } else if (has_next && (flag == "-isystem" || flag == "-include" || flag == "-D" || flag == "-U")) {
      flags.insert(flags.end(), {flag, nvcc_flags[++i]});
    } else if (starts_with_any(flag, {"-D", "-U", "-std=", "-O", "-march=", "-fopenmp"})) {
      flags.push_back(flag);
    }
  }
  return flags;
}

}  // namespace

std::vector<std::string> project_flags(const fs::path& source, BackendKind backend) {
  // CCCL's commands name generated files that a revision lacks, and its needs are known.
  const auto command = cccl_checkout_of(source) ? std::nullopt : command_for(source);
  if (!command) return {"-DNDEBUG"};
  const auto words = with_response_files(*command);
  SortedFlags sorted = sort_flags(without_build_steps(words, source), [&](const fs::path& path) {
    return (command->folder / path).lexically_normal();
  });
  const bool is_for_nvcc =
      std::ranges::any_of(words, [](const std::string& word) { return fs::path(word).filename() == "nvcc"; });
  if (is_for_nvcc && backend == BackendKind::host) sorted.others = for_plain_compiler(sorted.others);
  for (const fs::path& folder : sorted.include_folders) sorted.others.push_back("-I" + folder.string());
  return sorted.others;
}

std::vector<fs::path> cccl_include_folders(const fs::path& source) {
  const auto checkout = cccl_checkout_of(source);
  if (!checkout) return {};
  auto folders = header_folders(checkout->root);
  folders.push_back(checkout->helper_folder);
  return folders;
}

}  // namespace ks
