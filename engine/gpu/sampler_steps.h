// A Sampler's calls and answers as text, for a sampler that lives in another process.
#pragma once

#include <sstream>

#include "backend.h"

namespace ks {

/// Does one step, and returns the samples if it is "collect": a line "sample ..." for each, followed by a
/// line "record ..." for each thing that was traced in it, or a line "counters ..." with those of every
/// launch.
inline std::string do_step(Sampler& sampler, const std::string& step) {
  if (step == "flush") sampler.flush_cache();
  if (step == "wait") sampler.wait();
  if (step == "begin" || step == "begin_gated") sampler.begin_sample(step == "begin_gated");
  if (step == "end") sampler.end_sample();
  if (step == "trace") sampler.begin_trace();
  if (step == "count") sampler.begin_counting();
  if (step != "collect") return {};
  std::ostringstream text;
  text.precision(17);
  for (const Sample& sample : sampler.collect_samples()) {
    text << "sample " << sample.seconds << ' ' << sample.is_spoiled << ' ' << sample.begin_ns << '\n';
    for (const TraceRecord& record : sample.records) {
      text << "record " << static_cast<int>(record.kind) << ' ' << record.begin_ns << ' ' << record.end_ns
           << ' ' << record.stream;
      for (const auto& extents : {record.grid, record.block}) {
        for (const std::uint32_t extent : extents) text << ' ' << extent;
      }
      text << ' ' << record.registers << ' ' << record.shared_bytes << ' ' << record.bytes << ' '
           << record.name << '\n';
    }
    if (!sample.counters) continue;
    text << "counters " << sample.counters->size();
    for (const CounterValues& launch : *sample.counters) {
      for (const double value : launch) text << ' ' << value;
    }
    text << '\n';
  }
  return text.str();
}

inline std::vector<Sample> parse_samples(const std::string& lines) {
  std::vector<Sample> samples;
  std::istringstream text(lines);
  for (std::string kind; text >> kind;) {
    if (kind == "sample") {
      Sample& sample = samples.emplace_back();
      text >> sample.seconds >> sample.is_spoiled >> sample.begin_ns;
      continue;
    }
    if (std::size_t count = 0; kind == "counters" && text >> count) {
      for (CounterValues& launch : samples.at(samples.size() - 1).counters.emplace(count)) {
        for (double& value : launch) text >> value;
      }
      continue;
    }
    TraceRecord& record = samples.at(samples.size() - 1).records.emplace_back();
    std::uint32_t activity = 0;
    text >> activity >> record.begin_ns >> record.end_ns >> record.stream;
    record.kind = static_cast<TraceRecord::Kind>(activity);
    for (auto* extents : {&record.grid, &record.block}) {
      for (std::uint32_t& extent : *extents) text >> extent;
    }
    text >> record.registers >> record.shared_bytes >> record.bytes;
    std::getline(text.ignore(), record.name);
  }
  return samples;
}

}  // namespace ks
