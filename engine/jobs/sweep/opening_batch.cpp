#include "engine/jobs/sweep/opening_batch.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "engine/model/margin.h"

namespace ks {

Dataset opening_batch(const RunRequest& request) {
  Dataset batch{"kscope"};
  batch.run_request = encode(request);
  batch.provenance = {{"KernelScope", KS_VERSION},
                      {"Started", fmt::format("{:%F %T} UTC", fmt::gmtime(std::time(nullptr)))}};
  if (!request.runs_programs()) {
    batch.provenance.insert(
        batch.provenance.end(),
        {{"Back end", std::string(backend_name(request.backend))},
         {"Cache", request.hot ? "warm" : "flushed before each sample"},
         {"Inputs", fmt::format("made afresh for each sample from seed {}", request.seed)}});
  }
  if (request.is_comparison()) batch.baseline = request.builds.front().label;
  if (request.is_comparison() || request.mode != RunMode::once)
    batch.provenance.push_back({std::string(margin_fact), to_string(request.margin)});
  return batch;
}

}  // namespace ks
