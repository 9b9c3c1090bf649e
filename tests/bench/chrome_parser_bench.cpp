// chrome_parser_bench TRACE.json: the Chrome trace cursor against simdjson On-Demand, on one core and in
// memory. Both find the members of each event that the importer needs, and leave them as text.
#include <fmt/format.h>
#include <simdjson.h>

#include <algorithm>
#include <array>

#include "engine/base/files.h"
#include "engine/base/stopwatch.h"
#include "engine/import/traces/chrome/chrome_event.h"

namespace {

std::size_t kernels_by_cursor(std::string_view text) {
  std::size_t kernels = 0;
  ks::JsonCursor json(text);
  json.object([&](std::string_view key) {
    return key != "traceEvents" ? json.skip_value() : json.array([&] {
      ks::ChromeEvent event;
      if (!parse_chrome_event(json, event)) return false;
      if (event.category == "kernel") kernels += parse_chrome_arguments(event).stream.empty() ? 0 : 1;
      return true;
    });
  });
  return kernels;
}

std::size_t kernels_by_simdjson(simdjson::ondemand::parser& parser, const simdjson::padded_string& text) {
  std::size_t kernels = 0;
  simdjson::ondemand::document document = parser.iterate(text);
  for (simdjson::ondemand::object event : document["traceEvents"]) {
    bool is_kernel = false;
    for (simdjson::ondemand::field member : event) {
      if (member.key() == "args" && is_kernel) {
        for (simdjson::ondemand::field argument : member.value().get_object())
          kernels += argument.key() == "stream" ? 1 : 0;
      } else if (member.key() == "cat") {
        is_kernel = member.value().raw_json_token().starts_with("\"kernel\"");
      }
    }
  }
  return kernels;
}

template <class Count>
void time_parser(const char* name, std::size_t bytes, Count count) {
  std::array<double, 5> times_s{};
  std::size_t kernels = 0;
  for (double& time_s : times_s) {
    const ks::Stopwatch clock;
    kernels = count();
    time_s = clock.seconds();
  }
  fmt::print("{}: {} kernels at {:.2f} GB/s\n", name, kernels,
             static_cast<double>(bytes) / std::ranges::min(times_s) / 1e9);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) return 2;
  const ks::PaddedText ours(ks::read_file(argv[1]));
  const simdjson::padded_string theirs(ours.view());
  simdjson::ondemand::parser parser;
  time_parser("The cursor", theirs.size(), [&] { return kernels_by_cursor(ours.view()); });
  time_parser("simdjson", theirs.size(), [&] { return kernels_by_simdjson(parser, theirs); });
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
