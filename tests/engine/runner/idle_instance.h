// An instance that declares some bytes and does nothing, for tests that write its traced sample themselves.
#pragma once

#include "engine/runner/workload.h"

namespace ks::test {

struct IdleInstance : Instance {
  InstanceFacts facts() const override { return {.bytes = 8}; }
  void fill(std::span<void* const> /*addresses*/) override {}
  void launch() override {}
  void check() override {}
};

}  // namespace ks::test
