// The sections and functions of a 64-bit ELF image. What lies outside the image reads as empty.
#pragma once

#include <elf.h>

#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>
#include <vector>

namespace ks {

template <class Record>
std::optional<Record> record_at(std::string_view bytes, std::uint64_t offset) {
  if (offset > bytes.size() || bytes.size() - offset < sizeof(Record)) return std::nullopt;
  Record record;
  std::memcpy(&record, bytes.data() + offset, sizeof(Record));
  return record;
}

struct ElfSection {
  std::string_view name;
  /// Empty for a section that only reserves `header.sh_size` bytes.
  std::string_view content;
  Elf64_Shdr header{};
};

struct ElfFunction {
  std::string_view name;
  std::string_view code;
  std::uint32_t symbol_index = 0;
  /// Elf64_Sym::st_other.
  std::uint8_t flags = 0;
};

/// It refers to the bytes that it was given.
struct ElfFile {
  /// `bytes` may go on past the image's end.
  explicit ElfFile(std::string_view bytes);

  /// Null if there is none.
  const ElfSection* find(std::string_view name) const;
  std::vector<ElfFunction> functions() const;

  Elf64_Ehdr header{};
  std::string_view image;
  std::vector<ElfSection> sections;
};

/// The GPU code objects in a module that nvcc or hipcc made. Compressed ones are not found.
std::vector<ElfFile> code_objects_in(const ElfFile& module);
bool has_device_code(const ElfFile& module);

}  // namespace ks
