// Changes to a dataset that reach into several of its parts, and keep the links between them right.
#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/model/dataset.h"

namespace ks {

/// Dispatch i has become `new_ids[i]`. A link to one that is gone is dropped.
void renumber_links(HostEvents& host, std::span<const DispatchId> new_ids);
/// Measurement i has become `new_ids[i]`.
void renumber_kernel_metrics(Dataset& data, std::span<const MeasurementId> new_ids);

/// DispatchTable::rewrite for an edit that drops rows.
template <class Edit>
void rewrite_dispatches(Dataset& data, Edit edit) {
  if (data.host.links.empty()) {
    data.dispatches.rewrite(edit);
    return;
  }
  std::vector<DispatchId> new_ids;
  new_ids.reserve(data.dispatches.size());
  std::uint32_t kept = 0;
  data.dispatches.rewrite([&](Dispatch& row) {
    const bool stays = edit(row);
    new_ids.push_back(stays ? DispatchId{kept++} : DispatchId::none);
    return stays;
  });
  renumber_links(data.host, new_ids);
}

/// Their dispatches and kernel metrics go with them.
void drop_measurements(Dataset& data, const std::function<bool(const Measurement&)>& is_dropped);

/// Keeps the host events and track points that touch the span, ends included.
void crop_host_and_tracks(Dataset& data, Nanoseconds from, Nanoseconds to);
/// To go with a shift of the dispatches. Times stay within ±max_time.
void shift_host_and_tracks(Dataset& data, Nanoseconds shift);
/// To go with a prefix on the dispatches' devices.
void prefix_host_and_tracks(Dataset& data, std::string_view prefix);

}  // namespace ks
