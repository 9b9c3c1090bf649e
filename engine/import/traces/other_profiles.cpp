#include "engine/import/traces/other_profiles.h"

#include "engine/base/text.h"

namespace ks {

std::optional<std::string_view> explain_other_profile(std::string_view head) {
  const std::string_view start = head.substr(0, 4096);
  const auto has = [&](std::string_view part) { return start.find(part) != std::string_view::npos; };
  if (head.starts_with(std::string_view("NVR\0", 4)))
    return "it is an Nsight Compute report; open what `ncu --import FILE --csv --page raw` prints";
  if (trim(start).starts_with('[') && has(R"("frame")") && has(R"("children")") && has(R"("metrics")"))
    return "it is Proton's tree of totals, with no single launches; record with `proton --data trace`";
  // Both are protocol buffers that open with their field 1.
  const bool is_binary = start.find_first_of(std::string_view("\0\1\2\x10\x12", 5)) != std::string_view::npos;
  if (head.starts_with('\n') && is_binary) {
    if (has("/host:") || has("/device:"))
      return "it is an XPlane profile of JAX or TensorFlow; open the trace.json.gz beside it";
    if (has("perfetto") || has("track_event") || has("rocprof"))
      return "it is a Perfetto trace; open the profiler's rocpd, CSV or JSON output";
  }
  return std::nullopt;
}

}  // namespace ks
