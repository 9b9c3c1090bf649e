#include "tests/engine/workloads/host_run.h"

#include <algorithm>

namespace ks::test {
namespace {

constexpr unsigned char poison = 0xA5;
constexpr std::size_t guard_bytes = 64;

}  // namespace

HostRun::HostRun(detail::Module::Variant workload, const AxisTexts& axes) {
  std::vector<const char*> names;
  std::vector<const char*> values;
  for (const auto& axis : axes) {
    names.push_back(axis.first.c_str());
    values.push_back(axis.second.c_str());
  }
  const ks_setup setup{nullptr, 42, static_cast<std::uint32_t>(axes.size()), names.data(), values.data()};
  status_ = detail::Module::create(workload, &setup, &instance_);
  if (status_ != KS_OK) return;

  const ks_description needs = description();
  std::vector<void*> addresses;
  for (const std::uint64_t bytes : std::span(needs.buffer_bytes, needs.buffer_count)) {
    addresses.push_back(memory_.emplace_back(bytes + guard_bytes, poison).data());
  }
  detail::Module::place(instance_, addresses.data());
  status_ = detail::Module::fill(instance_);
  if (status_ == KS_OK) status_ = detail::Module::launch(instance_);
}

HostRun::~HostRun() {
  detail::Module::destroy(instance_);
}

int HostRun::check() {
  if (status_ != KS_OK) return status_;
  for (const auto& bytes : memory_) {
    if (std::count(bytes.end() - guard_bytes, bytes.end(), poison) != guard_bytes) return KS_FAULT;
  }
  return detail::Module::check(instance_);
}

ks_description HostRun::description() const {
  ks_description description{};
  detail::Module::describe(instance_, &description);
  return description;
}

}  // namespace ks::test
