// Turns GPU code objects into assembly with the vendor's own tool, and keeps the result in the cache.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <stop_token>
#include <string>

#include "engine/inspect/elf_file.h"
#include "engine/model/backend_kind.h"

namespace ks {

class Disassembler {
 public:
  /// Looks in the toolkit, and then along PATH.
  Disassembler(BackendKind backend, const std::filesystem::path& toolkit);

  /// Empty if it was not found.
  const std::optional<std::filesystem::path>& program() const { return program_; }
  /// What is missing, and how to get it.
  std::string advice() const;

  /// Fills the cache, so that listings() is quick. Safe to use from several threads.
  void prepare(const ElfFile& object, const std::stop_token& stop) const;
  /// By symbol, in the form of KernelCode::assembly. Empty if the tool is missing, or refuses the object.
  std::map<std::string, std::string> listings(const ElfFile& object) const;

 private:
  std::filesystem::path cache_entry(const ElfFile& object) const;

  BackendKind backend_;
  std::optional<std::filesystem::path> program_;
};

}  // namespace ks
