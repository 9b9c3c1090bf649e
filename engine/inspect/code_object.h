// What a cubin or an AMD code object says of its kernels. This needs no tool, no GPU and no privilege.
#pragma once

#include <map>
#include <string>

#include "engine/inspect/elf_file.h"
#include "engine/model/kernel_code.h"

namespace ks {

struct CodeObject {
  /// Such as "sm_90" or "gfx90a".
  std::string architecture;
  /// By symbol, and without assembly.
  std::map<std::string, KernelCode> kernels;
};

/// It has no kernels if it is of neither kind.
CodeObject read_code_object(const ElfFile& file);

}  // namespace ks
