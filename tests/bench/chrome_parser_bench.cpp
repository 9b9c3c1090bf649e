// chrome_parser_bench TRACE.json: the Chrome trace cursor against simdjson On-Demand, on one core and in
// memory. Both find the members of each event that the importer needs, and leave them as text.
#include <fmt/format.h>
#include <simdjson.h>

#include <benchmark/benchmark.h>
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
  for (simdjson::ondemand::object object : document["traceEvents"]) {
    ks::ChromeEvent event;
    ks::ChromeArguments arguments;
    for (simdjson::ondemand::field member : object) {
      const auto take = [](simdjson::ondemand::field& from, const char* key, std::string_view& into) {
        if (from.key() != key) return false;
        into = from.value().raw_json_token();
        return true;
      };
      if (take(member, "ph", event.phase) || take(member, "cat", event.category) ||
          take(member, "name", event.name) || take(member, "pid", event.process) ||
          take(member, "tid", event.thread) || take(member, "ts", event.start) ||
          take(member, "dur", event.duration) || member.key() != "args" ||
          !event.category.starts_with("\"kernel\""))
        continue;
      for (simdjson::ondemand::field argument : member.value().get_object()) {
        benchmark::DoNotOptimize(
            take(argument, "External id", arguments.external_id) ||
            take(argument, "correlation", arguments.correlation) ||
            take(argument, "device", arguments.device) || take(argument, "stream", arguments.stream) ||
            take(argument, "grid", arguments.grid) || take(argument, "block", arguments.block) ||
            take(argument, "registers per thread", arguments.registers) ||
            take(argument, "shared memory", arguments.shared_bytes));
      }
    }
    benchmark::DoNotOptimize(event);
    benchmark::DoNotOptimize(arguments);
    kernels += arguments.stream.empty() ? 0 : 1;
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
