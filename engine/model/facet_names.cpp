#include "engine/model/facet_names.h"

#include "engine/base/text.h"

namespace ks {

FacetSource facet_source(std::string_view name) {
  const auto is = [&](std::string_view facet) { return equals_ignoring_case(name, facet); };
  if (is(benchmark_facet)) return FacetSource::benchmark;
  if (is(device_facet) || is(gpu_facet)) return FacetSource::device;
  return is(build_facet) || is(side_facet) ? FacetSource::build : FacetSource::axis;
}

}  // namespace ks
