// Made-up datasets that use every field of the model, and a comparison of two datasets.
#pragma once

#include <cstdint>

#include "engine/model/dataset.h"

namespace ks::test {

/// The same for the same seed. Times, texts and ids range over all that the model allows.
Dataset random_dataset(std::uint64_t seed, std::size_t measurements, std::size_t dispatches);

/// Fails the current test for each field that differs, ids and the order of axes included.
void expect_same_dataset(const Dataset& actual, const Dataset& expected);

}  // namespace ks::test
