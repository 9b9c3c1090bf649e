#include "engine/inspect/disassembler.h"

#include <fmt/format.h>

#include "engine/base/digest.h"
#include "engine/base/files.h"
#include "engine/base/locations.h"
#include "engine/base/process.h"
#include "engine/base/text.h"

namespace ks {
namespace {

namespace fs = std::filesystem;

/// In the cache, such a line opens each function.
constexpr std::string_view function_mark = "//# ";

std::string_view text_between(std::string_view text, std::string_view open, std::string_view close) {
  const auto start = text.find(open);
  if (start == std::string_view::npos) return {};
  text.remove_prefix(start + open.size());
  return trim(text.substr(0, text.find(close)));
}

/// Keeps instructions and source lines, without addresses or the folders of the machine that compiled them.
std::string tidy_sass(std::string_view output) {
  std::string text;
  for (const auto whole_line : split(output, '\n')) {
    const auto line = trim(whole_line);
    if (line.starts_with(".text.") && line.ends_with(':')) {
      text += fmt::format("{}{}\n", function_mark, line.substr(6, line.size() - 7));
    } else if (line.starts_with("//## File ")) {
      text += fmt::format("//## {}:{}\n", fs::path(text_between(line, "\"", "\"")).filename().string(),
                          text_between(line, ", line ", " "));
    } else if (const auto instruction = text_between(line, "*/", ";");
               line.starts_with("/*") && !instruction.empty() && instruction != "NOP") {
      text.append(instruction) += '\n';
    }
  }
  return text;
}

std::string tidy_amd_assembly(std::string_view output) {
  std::string text;
  for (const auto line : split(output, '\n')) {
    if (line.ends_with(">:")) {
      text += fmt::format("{}{}\n", function_mark, text_between(line, "<", ">:"));
    } else if (line.starts_with("; ") && line.find(':') != std::string_view::npos && !line.ends_with(':')) {
      text += fmt::format("//## {}\n", fs::path(line.substr(2)).filename().string());
    } else if (const auto instruction = text_between(line, "\t", "//");
               line.starts_with('\t') && !instruction.starts_with("s_nop") && instruction != "s_code_end" &&
               instruction != "...") {
      text.append(instruction) += '\n';
    }
  }
  return text;
}

}  // namespace

Disassembler::Disassembler(BackendKind backend, const fs::path& toolkit) : backend_(backend) {
  if (backend == BackendKind::host) return;
  const fs::path own = toolkit / (backend == BackendKind::cuda ? "bin/nvdisasm" : "llvm/bin/llvm-objdump");
  program_ = find_program(own);
  if (!program_) program_ = find_program(own.filename());
}

std::string Disassembler::advice() const {
  return backend_ == BackendKind::cuda
             ? "nvdisasm is not in the toolkit or on PATH; it is the package cuda-nvdisasm of NVIDIA and "
               "conda-forge"
             : "llvm-objdump is not in ROCm or on PATH; it is in the package rocm-llvm, or llvm";
}

fs::path Disassembler::cache_entry(const ElfFile& object) const {
  return cache_folder() / "modules" / (digest_of(object.image) + ".assembly");
}

void Disassembler::prepare(const ElfFile& object, const std::stop_token& stop) const {
  const fs::path entry = cache_entry(object);
  if (!program_ || fs::exists(entry)) return;
  const TemporaryFolder scratch(cache_folder() / "scratch");
  write_file(scratch / "object", object.image);
  const bool is_cuda = backend_ == BackendKind::cuda;
  Invocation command{{"nice", *program_, is_cuda ? "--print-code" : "--disassemble",
                      is_cuda ? "--print-line-info" : "--line-numbers", scratch / "object"}};
  const auto [status, output] = run_to_end(command, stop);
  if (status.succeeded()) write_file(entry, is_cuda ? tidy_sass(output) : tidy_amd_assembly(output));
}

std::map<std::string, std::string> Disassembler::listings(const ElfFile& object) const {
  std::map<std::string, std::string> by_symbol;
  const fs::path entry = cache_entry(object);
  if (!fs::exists(entry)) return by_symbol;
  const std::string text = read_file(entry);
  std::string* listing = nullptr;
  for (const auto line : split(text, '\n')) {
    if (line.starts_with(function_mark)) {
      listing = &by_symbol[std::string(line.substr(function_mark.size()))];
    } else if (listing != nullptr && !line.empty()) {
      listing->append(line) += '\n';
    }
  }
  return by_symbol;
}

}  // namespace ks
