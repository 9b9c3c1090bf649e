#include "app/commands/frame/trace_diff_json.h"

#include "engine/analysis/trace_diff/waterfall.h"

namespace ks {
namespace {

Json total_json(double ref_s, double cmp_s, const std::optional<ChangeEstimate>& estimate) {
  return {{"ref_s", ref_s},
          {"cmp_s", cmp_s},
          {"change", estimate ? Json(estimate->change) : Json()},
          {"interval", estimate ? Json::array({estimate->low, estimate->high}) : Json()},
          {"verdict", estimate ? Json(to_string(estimate->verdict)) : Json()}};
}

}  // namespace

void add_kernel_json(Json& row, const KernelChange& kernel) {
  row.update({{"ref_count", kernel.ref.count},
              {"cmp_count", kernel.cmp.count},
              {"ref_total_s", kernel.ref.total_s},
              {"cmp_total_s", kernel.cmp.total_s},
              {"added_s", kernel.added_s()},
              {"from_launches_s", kernel.from_launches_s},
              {"from_speed_s", kernel.from_speed_s}});
}

void add_totals_json(Json& object, const Comparison& comparison) {
  for (const char* key : {"totals", "steps", "elapsed"}) object[key] = nullptr;
  if (!comparison.trace) return;
  const TraceTotals& totals = *comparison.trace;
  const TimeByCause causes = causes_of(comparison.rows);
  object["totals"] = total_json(totals.kernels.ref.total_s, totals.kernels.cmp.total_s, totals.estimate);
  object["totals"].update({{"added_s", totals.kernels.added_s()},
                           {"from_launches_s", causes[index_of(TimeCause::launches)]},
                           {"from_speed_s", causes[index_of(TimeCause::speed)]},
                           {"from_new_s", causes[index_of(TimeCause::new_kernel)]},
                           {"from_vanished_s", causes[index_of(TimeCause::vanished)]}});
  if (totals.ref_steps > 0) object["steps"] = {{"ref", totals.ref_steps}, {"cmp", totals.cmp_steps}};
  if (const auto& elapsed = totals.elapsed) {
    object["elapsed"] = total_json(elapsed->ref.total_s(), elapsed->cmp.total_s(), elapsed->estimate);
    object["elapsed"].update({{"ref_idle_s", elapsed->ref.idle_s}, {"cmp_idle_s", elapsed->cmp.idle_s}});
  }
}

}  // namespace ks
