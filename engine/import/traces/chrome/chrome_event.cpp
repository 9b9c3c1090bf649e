#include "engine/import/traces/chrome/chrome_event.h"

#include <array>
#include <cstdint>

namespace ks {
namespace {

/// A key of up to four characters as one number, so that finding it takes no string comparisons.
constexpr std::uint64_t short_key_code(std::string_view key) {
  if (key.size() > 4) return 0;
  std::uint64_t code = key.size();
  for (const char c : key) code = code << 8U | static_cast<unsigned char>(c);
  return code;
}

std::string_view* chrome_event_member(ChromeEvent& event, std::string_view key) {
  switch (short_key_code(key)) {
    case short_key_code("ph"): return &event.phase;
    case short_key_code("cat"): return &event.category;
    case short_key_code("name"): return &event.name;
    case short_key_code("pid"): return &event.process;
    case short_key_code("tid"): return &event.thread;
    case short_key_code("ts"): return &event.start;
    case short_key_code("dur"): return &event.duration;
    case short_key_code("args"): return &event.arguments;
    default: return nullptr;
  }
}

struct ChromeArgumentKey {
  std::string_view key;
  std::string_view ChromeArguments::*member;
};

constexpr auto chrome_argument_keys = std::to_array<ChromeArgumentKey>({
    {"External id", &ChromeArguments::external_id},
    {"correlation", &ChromeArguments::correlation},
    {"device", &ChromeArguments::device},
    {"stream", &ChromeArguments::stream},
    {"grid", &ChromeArguments::grid},
    {"block", &ChromeArguments::block},
    {"registers per thread", &ChromeArguments::registers},
    {"shared memory", &ChromeArguments::shared_bytes},
    {"bytes", &ChromeArguments::bytes},
    {"external id", &ChromeArguments::external_id},
    {"name", &ChromeArguments::name},
    {"cid", &ChromeArguments::call_id},
    {"BeginNs", &ChromeArguments::begin_ns},
    {"EndNs", &ChromeArguments::end_ns},
    {"DispatchNs", &ChromeArguments::dispatch_ns},
    {"gpu-id", &ChromeArguments::device},
    {"dev-id", &ChromeArguments::device},
    {"queue-id", &ChromeArguments::queue},
    {"stream-id", &ChromeArguments::stream},
    {"grd", &ChromeArguments::grid_threads},
    {"wgr", &ChromeArguments::block_threads},
    {"vgpr", &ChromeArguments::registers},
    {"arch_vgpr", &ChromeArguments::registers},
    {"accum_vgpr", &ChromeArguments::accumulation_registers},
    {"lds", &ChromeArguments::shared_bytes},
    {"grid_x", &ChromeArguments::grid_x},
    {"grid_y", &ChromeArguments::grid_y},
    {"grid_z", &ChromeArguments::grid_z},
    {"block_x", &ChromeArguments::block_x},
    {"block_y", &ChromeArguments::block_y},
    {"block_z", &ChromeArguments::block_z},
    {"correlation_id", &ChromeArguments::correlation},
    {"kernel_details", &ChromeArguments::details},
    {"memcpy_details", &ChromeArguments::details},
    {"desc", &ChromeArguments::description},
});

}  // namespace

[[gnu::flatten]] bool parse_chrome_event(JsonCursor& json, ChromeEvent& event) {
  return json.object([&](std::string_view key) {
    std::string_view* member = chrome_event_member(event, key);
    // The text of "args" is walked again later, which is safe only for an object.
    const bool usable = member != nullptr && (member != &event.arguments || json.peek() == '{');
    return usable ? json.value(*member) : json.skip_value();
  });
}

[[gnu::flatten]] ChromeArguments parse_chrome_arguments(const ChromeEvent& event) {
  ChromeArguments arguments;
  if (event.arguments.empty()) return arguments;
  JsonCursor json(event.arguments);
  json.object([&](std::string_view key) {
    for (const ChromeArgumentKey& known : chrome_argument_keys) {
      if (known.key.size() == key.size() && known.key[0] == key[0] && known.key == key) {
        return json.value(arguments.*known.member);
      }
    }
    return json.skip_value();
  });
  return arguments;
}

}  // namespace ks
