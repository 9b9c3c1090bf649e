#include "engine/inspect/elf_file.h"

#include <algorithm>

namespace ks {
namespace {

std::string_view slice_of(std::string_view bytes, std::uint64_t offset, std::uint64_t size = UINT64_MAX) {
  return bytes.substr(std::min<std::uint64_t>(offset, bytes.size()), size);
}

std::string_view string_in(std::string_view table, std::uint64_t offset) {
  const auto rest = slice_of(table, offset);
  return rest.substr(0, rest.find('\0'));
}

bool is_fat_binary(const ElfSection& section) {
  return section.name == ".nv_fatbin" || section.name == ".hip_fatbin";
}

}  // namespace

ElfFile::ElfFile(std::string_view bytes) : header(record_at<Elf64_Ehdr>(bytes, 0).value_or(Elf64_Ehdr())) {
  if (header.e_shentsize != sizeof(Elf64_Shdr)) return;
  std::uint64_t end = std::max(header.e_shoff + header.e_shnum * sizeof(Elf64_Shdr),
                               header.e_phoff + header.e_phnum * sizeof(Elf64_Phdr));
  for (std::uint64_t i = 0; i < header.e_shnum; ++i) {
    const auto entry = record_at<Elf64_Shdr>(bytes, header.e_shoff + i * sizeof(Elf64_Shdr));
    if (!entry) break;
    const std::uint64_t size = entry->sh_type == SHT_NOBITS ? 0 : entry->sh_size;
    sections.push_back({{}, slice_of(bytes, entry->sh_offset, size), *entry});
    end = std::max(end, entry->sh_offset + size);
  }
  image = bytes.substr(0, end);
  if (header.e_shstrndx >= sections.size()) return;
  for (ElfSection& section : sections)
    section.name = string_in(sections[header.e_shstrndx].content, section.header.sh_name);
}

const ElfSection* ElfFile::find(std::string_view name) const {
  const auto found = std::ranges::find(sections, name, &ElfSection::name);
  return found == sections.end() ? nullptr : &*found;
}

std::vector<ElfFunction> ElfFile::functions() const {
  std::vector<ElfFunction> found;
  const ElfSection* symbols = find(".symtab");
  if (symbols == nullptr || symbols->header.sh_link >= sections.size()) return found;
  for (std::uint32_t i = 0;
       const auto symbol = record_at<Elf64_Sym>(symbols->content, std::uint64_t{i} * sizeof(Elf64_Sym));
       ++i) {
    if (ELF64_ST_TYPE(symbol->st_info) != STT_FUNC || symbol->st_shndx >= sections.size()) continue;
    const ElfSection& home = sections[symbol->st_shndx];
    found.push_back({string_in(sections[symbols->header.sh_link].content, symbol->st_name),
                     slice_of(home.content, symbol->st_value - home.header.sh_addr, symbol->st_size), i,
                     symbol->st_other});
  }
  return found;
}

std::vector<ElfFile> code_objects_in(const ElfFile& module) {
  std::vector<ElfFile> objects;
  for (const ElfSection& section : module.sections) {
    if (!is_fat_binary(section)) continue;
    for (auto start = section.content.find(ELFMAG); start != std::string_view::npos;
         start = section.content.find(ELFMAG, start + 1))
      objects.emplace_back(section.content.substr(start));
  }
  return objects;
}

bool has_device_code(const ElfFile& module) {
  return std::ranges::any_of(module.sections, is_fat_binary);
}

}  // namespace ks
