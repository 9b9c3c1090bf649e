#include "engine/compile/digest.h"

#include <elf.h>
#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <cstring>
#include <optional>
#include <vector>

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

}  // namespace

std::string digest_of(std::string_view content) {
  const XXH128_hash_t hash = XXH3_128bits(content.data(), content.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string code_digest_of(std::string_view module) {
  std::vector<std::string> digests;
  bool has_device_code = false;
  for (const auto& [name, content] : elf_sections(module)) {
    if (name != ".nv_fatbin" && name != ".hip_fatbin") continue;
    has_device_code = true;
    for (auto start = content.find(ELFMAG); start != std::string_view::npos;
         start = content.find(ELFMAG, start + 1)) {
      add_code_digests(content.substr(start), digests);
    }
  }
  if (!has_device_code) add_code_digests(module, digests);
  // Kernels are laid out in the order of their names.
  std::ranges::sort(digests);
  return digests.empty() ? "" : digest_of(join(digests, ""));
}

}  // namespace ks
