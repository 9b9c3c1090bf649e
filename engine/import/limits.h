// The largest inputs that are read. docs/formats.md lists them; all are far above real use.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ks::limits {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20U;

/// Of one file, after decompression.
inline constexpr std::uint64_t input_bytes = std::uint64_t{256} << 30U;
/// Benchmark results are read whole; traces are streamed.
inline constexpr std::size_t benchmark_text_bytes = 256 * mebibyte;
/// One CSV row or one JSON event.
inline constexpr std::size_t record_bytes = 16 * mebibyte;
/// A format must show itself within this much text.
inline constexpr std::size_t head_bytes = 4 * mebibyte;
inline constexpr int json_depth = 128;
inline constexpr std::size_t csv_columns = 4096;
/// Different tables, one below the other, in one CSV trace.
inline constexpr int csv_tables = 1000;

inline constexpr std::uint64_t compression_ratio = 1000;
/// Small repetitive files compress far better than real traces, so the ratio counts only from here on.
inline constexpr std::uint64_t freely_decompressed_bytes = 128 * mebibyte;
inline constexpr int compression_layers = 2;

inline constexpr std::size_t dispatches = 500'000'000;
/// Of one file, besides launch calls. Of more, only those that explain GPU work are kept.
inline constexpr std::size_t host_events = 250'000;
/// rocprofv3's JSON and Nsight Compute's CSV are read whole.
inline constexpr std::size_t whole_trace_bytes = 2048 * mebibyte;
inline constexpr std::size_t files = 20'000;
/// Further warnings about single lines of a file are only counted.
inline constexpr std::size_t line_warnings = 100;

}  // namespace ks::limits
