#include "engine/inspect/code_object.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "engine/base/digest.h"
#include "engine/model/code_metrics.h"

namespace ks {
namespace {

/// The attributes of a cubin's .nv.info sections that are read here.
enum class CubinAttribute : std::uint8_t { most_threads = 0x05, stack_size = 0x12, registers = 0x2f };

/// The payloads, as words, of each entry with that attribute.
std::vector<std::vector<std::uint32_t>> cubin_attributes(const ElfSection* section, CubinAttribute wanted) {
  struct Entry {
    std::uint8_t format;
    CubinAttribute attribute;
    std::uint16_t value;
  };
  constexpr std::uint8_t has_payload = 4;
  std::vector<std::vector<std::uint32_t>> payloads;
  std::uint64_t offset = 0;
  while (const auto entry = section != nullptr ? record_at<Entry>(section->content, offset) : std::nullopt) {
    offset += sizeof(Entry);
    if (entry->format != has_payload) continue;
    if (entry->attribute == wanted) {
      auto& words = payloads.emplace_back();
      for (std::uint64_t at = 0; at < entry->value; at += sizeof(std::uint32_t))
        words.push_back(record_at<std::uint32_t>(section->content, offset + at).value_or(0));
    }
    offset += entry->value;
  }
  return payloads;
}

KernelCode code_of(const ElfFunction& function) {
  return {digest_of(function.code), {{&code_size_metric(), static_cast<double>(function.code.size())}}};
}

CodeObject read_cubin(const ElfFile& file) {
  constexpr std::uint8_t is_kernel = 0x10;
  constexpr int first_version_with_wide_flags = 8;
  const bool has_wide_flags = file.header.e_ident[EI_ABIVERSION] >= first_version_with_wide_flags;
  const unsigned version = (file.header.e_flags >> (has_wide_flags ? 8U : 0U)) & 0xFFU;
  CodeObject object{fmt::format("sm_{}", version)};
  const auto registers = cubin_attributes(file.find(".nv.info"), CubinAttribute::registers);
  const auto stacks = cubin_attributes(file.find(".nv.info"), CubinAttribute::stack_size);
  for (const ElfFunction& function : file.functions()) {
    if ((function.flags & is_kernel) == 0) continue;
    const std::string name(function.name);
    Metrics& metrics = (object.kernels[name] = code_of(function)).metrics;
    const auto take = [&](const Metric& metric, const std::vector<std::vector<std::uint32_t>>& entries) {
      for (const auto& words : entries) {
        // Recursion makes a stack's size unknown, which is written as -1.
        if (words.size() == 2 && words[0] == function.symbol_index && words[1] != UINT32_MAX)
          metrics.set(metric, words[1]);
      }
    };
    take(registers_metric(), registers);
    take(local_memory_metric(), stacks);
    for (const auto& extents :
         cubin_attributes(file.find(".nv.info." + name), CubinAttribute::most_threads)) {
      if (extents.size() == 3) metrics.set(launch_bound_metric(), 1.0 * extents[0] * extents[1] * extents[2]);
    }
    // From sm_90 on, the section also holds what the driver reserves.
    const std::uint64_t reserved = version >= 90 ? 1024 : 0;
    const ElfSection* shared = file.find(".nv.shared." + name);
    const std::uint64_t bytes = shared != nullptr ? shared->header.sh_size : 0;
    metrics.set(static_shared_memory_metric(), static_cast<double>(bytes - std::min(bytes, reserved)));
  }
  return object;
}

/// The compiler's description of the kernels, which is a note in MessagePack.
nlohmann::json amd_metadata(const ElfFile& file) {
  constexpr std::uint32_t metadata_note = 32;
  const auto padded = [](std::uint64_t bytes) { return (bytes + 3) / 4 * 4; };
  const ElfSection* notes = file.find(".note");
  std::uint64_t offset = 0;
  while (const auto note = notes != nullptr ? record_at<Elf64_Nhdr>(notes->content, offset) : std::nullopt) {
    offset += sizeof(Elf64_Nhdr) + padded(note->n_namesz);
    if (note->n_type == metadata_note && offset < notes->content.size())
      return nlohmann::json::from_msgpack(notes->content.substr(offset, note->n_descsz), true, false);
    offset += padded(note->n_descsz);
  }
  return {};
}

CodeObject read_amd_object(const ElfFile& file) {
  const nlohmann::json metadata = amd_metadata(file);
  if (!metadata.contains("amdhsa.kernels")) return {};
  // Such as "amdgcn-amd-amdhsa--gfx90a:xnack-".
  const std::string target = metadata.value("amdhsa.target", "");
  const std::string processor = target.substr(std::min(target.find("gfx"), target.size()));
  CodeObject object{processor.substr(0, processor.find(':'))};
  const auto functions = file.functions();
  for (const auto& kernel : metadata.at("amdhsa.kernels")) {
    const std::string name = kernel.value(".name", "");
    const auto function = std::ranges::find(functions, name, &ElfFunction::name);
    if (function == functions.end()) continue;
    Metrics& metrics = (object.kernels[name] = code_of(*function)).metrics;
    for (const auto& [key, metric] : {std::pair{".vgpr_count", &registers_metric()},
                                      {".sgpr_count", &scalar_registers_metric()},
                                      {".private_segment_fixed_size", &local_memory_metric()},
                                      {".group_segment_fixed_size", &static_shared_memory_metric()},
                                      {".max_flat_workgroup_size", &launch_bound_metric()}}) {
      if (kernel.contains(key) && kernel[key].is_number()) metrics.set(*metric, kernel[key].get<double>());
    }
  }
  return object;
}

}  // namespace

CodeObject read_code_object(const ElfFile& file) {
  if (file.header.e_machine == EM_CUDA) return read_cubin(file);
  return file.header.e_machine == EM_AMDGPU ? read_amd_object(file) : CodeObject();
}

}  // namespace ks
