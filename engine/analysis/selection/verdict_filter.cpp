#include "engine/analysis/selection/verdict_filter.h"

#include <fmt/format.h>

#include <future>
#include <unordered_map>
#include <utility>

#include "engine/analysis/compare/comparison.h"

namespace ks {
namespace {

/// By content and not by id, since the charts filter copies of the measurements.
class VerdictIndex {
 public:
  VerdictIndex(const Dataset& data, const std::optional<Margin>& margin) {
    if (!has_sides(data)) return;
    add(data, compare_stage(data, StageId::first, margin));
    for (std::size_t i = 1; i < data.stages.size(); ++i)
      add(data, compare_stage(data, static_cast<StageId>(i), margin));
  }

  void add(const Dataset& data, const Comparison& comparison) {
    for (const ComparedRow& row : comparison.rows) {
      for (const MeasurementId id : {row.ref.id, row.cmp.id}) {
        if (id != MeasurementId::none)
          verdicts_[key_of(data.measurements[index_of(id)])].push_back(to_string(row.status));
      }
    }
  }

  std::span<const std::string_view> operator()(const Measurement& measurement) const {
    const auto found = verdicts_.find(key_of(measurement));
    return found == verdicts_.end() ? std::span<const std::string_view>() : found->second;
  }

 private:
  static std::string key_of(const Measurement& m) {
    return fmt::format("{}\x1d{}\x1d{}\x1d{}\x1d{}", m.benchmark, m.device, m.build.text, m.axes.key(),
                       m.time_s.value_or(0));
  }

  std::unordered_map<std::string, std::vector<std::string_view>> verdicts_;
};

}  // namespace

Filter with_verdicts(const Filter& filter, std::shared_ptr<const Dataset> data,
                     std::optional<Margin> margin) {
  const auto index = std::async(std::launch::deferred, [data = std::move(data), margin] {
                       return VerdictIndex(*data, margin);
                     }).share();
  return Filter(filter.text(), [index](const Measurement& measurement) { return index.get()(measurement); });
}

Filter with_verdicts(const Filter& filter, const Dataset& data, const std::optional<Margin>& margin) {
  if (!filter.tests_verdict()) return filter;
  return Filter(filter.text(), [index = std::make_shared<const VerdictIndex>(data, margin)](
                                   const Measurement& measurement) { return (*index)(measurement); });
}

}  // namespace ks
