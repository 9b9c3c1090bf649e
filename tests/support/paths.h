// Where tests find their inputs and the built programs.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>

namespace ks::test {

std::filesystem::path source_path(const std::filesystem::path& relative);
std::filesystem::path program_path(const std::string& name);
/// Tests share compiled modules, and leave the user's own cache alone.
std::filesystem::path shared_cache_path();
/// A file of the optional collection of real inputs: $KERNELSCOPE_SAMPLES, or ../shared/samples.
std::filesystem::path sample_path(const std::filesystem::path& relative);

}  // namespace ks::test

#define KS_SKIP_WITHOUT_SAMPLES() \
  if (!std::filesystem::exists(ks::test::sample_path(""))) GTEST_SKIP() << "no samples here"
