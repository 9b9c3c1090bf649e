#include "engine/compile/code_digest.h"

#include <elf.h>

#include <algorithm>
#include <cstring>
#include <optional>
#include <vector>

#include "engine/base/digest.h"
#include "engine/base/text.h"

namespace ks {
namespace {

struct ElfSection {
  std::string_view name;
  std::string_view content;
};

template <class Record>
std::optional<Record> elf_record(std::string_view image, std::uint64_t offset) {
  if (offset > image.size() || image.size() - offset < sizeof(Record)) return std::nullopt;
  Record record;
  std::memcpy(&record, image.data() + offset, sizeof(Record));
  return record;
}

std::vector<ElfSection> elf_sections(std::string_view image) {
  const auto header = elf_record<Elf64_Ehdr>(image, 0);
  if (!header || header->e_shentsize != sizeof(Elf64_Shdr)) return {};
  const auto entry = [&](std::uint64_t i) {
    return elf_record<Elf64_Shdr>(image, header->e_shoff + i * sizeof(Elf64_Shdr));
  };
  const auto rest = [&](std::uint64_t offset) {
    return image.substr(std::min<std::uint64_t>(offset, image.size()));
  };
  const auto names = entry(header->e_shstrndx);
  std::vector<ElfSection> sections;
  for (std::uint64_t i = 0; names && i < header->e_shnum; ++i) {
    const auto section = entry(i);
    if (!section || section->sh_type == SHT_NOBITS) continue;
    const auto name = rest(names->sh_offset + section->sh_name);
    sections.push_back(
        {name.substr(0, name.find('\0')), rest(section->sh_offset).substr(0, section->sh_size)});
  }
  return sections;
}

void add_code_digests(std::string_view image, std::vector<std::string>& digests) {
  for (const auto& [name, content] : elf_sections(image)) {
    for (const char* prefix : {".text", ".rodata", ".data", ".nv.constant", ".nv.global.init"}) {
      if (name.starts_with(prefix)) digests.push_back(digest_of(content));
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
  for (const auto& [name, content] : sections) {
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
  const auto sections = elf_sections(module);
  const std::string host = host_digest_of(sections, inputs);
  std::vector<std::string> digests;
  bool has_device_code = false;
  for (const auto& [name, content] : sections) {
    if (name != ".nv_fatbin" && name != ".hip_fatbin") continue;
    has_device_code = true;
    for (auto start = content.find(ELFMAG); start != std::string_view::npos;
         start = content.find(ELFMAG, start + 1)) {
      add_code_digests(content.substr(start), digests);
    }
  }
  if (!has_device_code) return {host, host};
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
