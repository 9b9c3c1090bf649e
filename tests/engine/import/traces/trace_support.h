// Fixtures, and a way to write a dataset's dispatches as lines that a test can spell out.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/import/load.h"

namespace ks::test {

std::filesystem::path trace_fixture(const std::string& name);
std::string trace_fixture_text(const std::string& name);

/// The bytes of a new database that `sql` was run on.
std::string database_bytes(const std::string& sql);
std::string gzipped(std::string_view bytes);
std::string zstd_compressed(std::string_view bytes);
std::string replaced_everywhere(std::string text, std::string_view from, std::string_view to);

/// Such as "kernel|GPU 0|stream 7|sum|3000+1250|latency 600|grid 8,2,1 block 128,1,1|regs 32|shared 1024",
/// with times counted from `origin`.
std::vector<std::string> dispatch_lines(const Dataset& data, Nanoseconds origin = 0);
std::vector<std::string> warning_lines(const Dataset& data);

/// The message with which this text is refused.
std::string refusal_of_text(const std::string& text, const LoadOptions& options = {});

}  // namespace ks::test
