#include "engine/compile/code_digest.h"

#include <algorithm>
#include <vector>

#include "engine/base/digest.h"
#include "engine/base/text.h"
#include "engine/inspect/elf_file.h"

namespace ks {
namespace {

void add_code_digests(const ElfFile& object, std::vector<std::string>& digests) {
  for (const auto& [name, content, header] : object.sections) {
    for (const char* prefix : {".text", ".rodata", ".data", ".nv.constant", ".nv.global.init"}) {
      if (name.starts_with(prefix) && header.sh_type != SHT_NOBITS) digests.push_back(digest_of(content));
    }
  }
}

/// With the kernels' symbols blanked out.
std::string without_symbols(std::string_view content) {
  constexpr std::size_t shortest_symbol = 24;
  std::string kept;
  while (!content.empty()) {
    const auto piece = content.substr(0, content.find('\0'));
    const bool is_symbol =
        piece.size() >= shortest_symbol && (piece.starts_with("_Z") || piece.starts_with("__nv"));
    kept += is_symbol ? std::string(piece.size(), '_') : std::string(piece);
    kept += '\0';
    content.remove_prefix(std::min(piece.size() + 1, content.size()));
  }
  return kept;
}

std::string host_digest_of(const std::vector<ElfSection>& sections, const std::vector<InputFile>& inputs) {
  std::string digests;
  for (const auto& [name, content, header] : sections) {
    // The last two say which functions of other libraries are called, and where pointers lead.
    for (const char* prefix : {".text", ".rodata", ".data", ".tdata", ".dynstr", ".rela."}) {
      if (name.starts_with(prefix))
        digests += digest_of(name == ".rodata" ? without_symbols(content) : content);
    }
  }
  if (digests.empty()) return {};
  for (const InputFile& file : inputs) {
    if (!shared_library_name(file.path).empty()) digests += file.digest;
  }
  return digest_of(digests);
}

}  // namespace

CodeDigests code_digests_of(std::string_view module, const std::vector<InputFile>& inputs) {
  const ElfFile file(module);
  const std::string host = host_digest_of(file.sections, inputs);
  if (!has_device_code(file)) return {host, host};
  std::vector<std::string> digests;
  for (const ElfFile& object : code_objects_in(file)) add_code_digests(object, digests);
  // Kernels are laid out in the order of their names.
  std::ranges::sort(digests);
  return {digests.empty() ? "" : digest_of(join(digests, "")), host};
}

std::string shared_library_name(const std::filesystem::path& file) {
  const std::string name = file.filename();
  const auto end = name.ends_with(".so") ? name.size() - 3 : name.find(".so.");
  return end == std::string::npos ? "" : name.substr(0, end);
}

}  // namespace ks
