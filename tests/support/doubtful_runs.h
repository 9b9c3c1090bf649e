// Runs whose results come with something that a reader must be told.
#pragma once

#include <string>

#include "tests/support/comparison_builder.h"
#include "tests/support/results.h"
#include "tests/support/trace_builder.h"

namespace ks::test {

inline constexpr const char* unfinished_words = "Unfinished run: 116 measurements were not made.";

/// Has something for each of the five views, and lacks 116 measurements.
inline Dataset unfinished_run() {
  Dataset data = ideal_intensity_sweep();
  data.append(small_offset_study());
  add_round_pair(data, {{"N", "1"}}, 0);
  add_dispatch(data, "scan_kernel", 0, 1000);
  data.pending = 116;
  return data;
}

/// Against "base" at four sizes, "tuned" takes 10% less time and "naive" 20% more.
inline Dataset three_builds() {
  Dataset data{.baseline = {"base"}};
  for (const std::string size : {"1000", "2000", "3000", "4000"}) {
    for (const auto& [label, time_s] : {std::pair("base", 1e-3), {"tuned", 0.9e-3}, {"naive", 1.2e-3}})
      data.measurements.push_back(summary_of({label}, {{"N", size}}, time_s));
  }
  return data;
}

/// Cmp has an uncommitted edit, and yet ran the same device code as Ref.
inline Dataset unreached_edit() {
  Dataset data;
  add_round_pair(data, {{"N", "1"}}, 0);
  for (Measurement& measurement : data.measurements) measurement.code_digest = "c0de";
  const std::string commit(40, 'a');
  data.builds = {
      {.label = ref_label,
       .name = "git:main",
       .checkouts = {{"/src/lib", commit}},
       .new_files = {"bench/new.cu"},
       .inputs = {{"tuning.h", "1"}}},
      {.label = cmp_label,
       .name = "the work tree",
       .checkouts = {{"/src/lib", commit, true, {{"tuning.h", "-items = 8\n+items = <b>2</b>\n"}}}},
       .inputs = {{"tuning.h", "2"}}}};
  return data;
}

}  // namespace ks::test
