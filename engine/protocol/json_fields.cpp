#include "engine/protocol/json_fields.h"

#include "engine/base/error.h"

namespace ks {
namespace {

template <class Enum>
Enum known_name(const nlohmann::json& in, std::optional<Enum> (*parse)(std::string_view)) {
  const auto name = in.get<std::string>();
  if (const auto value = parse(name)) return *value;
  throw Error(ErrorKind::failed, "unknown name '" + name + "'");
}

}  // namespace

void to_json(nlohmann::json& out, Side side) {
  out = to_string(side);
}

void from_json(const nlohmann::json& in, Side& side) {
  side = known_name(in, parse_side);
}

static void to_json(nlohmann::json& out, Outcome outcome) {
  out = to_string(outcome);
}

static void from_json(const nlohmann::json& in, Outcome& outcome) {
  outcome = known_name(in, parse_outcome);
}

static void to_json(nlohmann::json& out, Activity activity) {
  out = to_string(activity);
}

static void from_json(const nlohmann::json& in, Activity& activity) {
  activity = known_name(in, parse_activity);
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(AxisValue, name, value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Lane, device, queue, activity)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Launch, grid, block, registers, shared_bytes, bytes_moved)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Measurement, benchmark, device, backend, side, axes, outcome, note,
                                   verified, time_s, noise, sample_count, samples_s, rounds_s, items_per_s,
                                   bytes_per_s, flops_per_s, bandwidth_utilization, code_digest)

void to_json(nlohmann::json& out, const Axes& axes) {
  out = std::vector<AxisValue>(axes.begin(), axes.end());
}

void from_json(const nlohmann::json& in, Axes& axes) {
  for (const auto& [name, value] : in.get<std::vector<AxisValue>>()) axes.set(name, value);
}

void to_json(nlohmann::json& out, const Dataset& data) {
  const DispatchTable& table = data.dispatches;
  auto rows = nlohmann::json::array();
  table.for_each([&](const Dispatch& row) {
    rows.push_back({{"begin", row.begin},
                    {"end", row.end},
                    {"name", table.names[row.name]},
                    {"lane", table.lanes[row.lane]},
                    {"launch", row.launch == LaunchId::none ? nlohmann::json()
                                                            : nlohmann::json(table.launches[row.launch])},
                    {"measurement", index_of(row.measurement)}});
  });
  out = {
      {"measurements", data.measurements}, {"dispatches", std::move(rows)}, {"provenance", data.provenance}};
}

void from_json(const nlohmann::json& in, Dataset& data) {
  in.at("measurements").get_to(data.measurements);
  in.at("provenance").get_to(data.provenance);
  DispatchTable& table = data.dispatches;
  for (const auto& entry : in.at("dispatches")) {
    Dispatch row{entry.at("begin").get<Nanoseconds>(), entry.at("end").get<Nanoseconds>()};
    const auto measurement = entry.at("measurement").get<std::uint64_t>();
    if (row.begin < -max_time || row.end < row.begin || row.end > max_time ||
        measurement >= data.measurements.size()) {
      throw Error(ErrorKind::failed, "a dispatch has impossible times or no measurement");
    }
    row.measurement = static_cast<MeasurementId>(measurement);
    row.name = table.names.intern(entry.at("name").get<std::string>());
    row.lane = table.lanes.intern(entry.at("lane").get<Lane>());
    if (const auto& launch = entry.at("launch"); !launch.is_null())
      row.launch = table.launches.intern(launch.get<Launch>());
    table.push_back(row);
  }
}

nlohmann::json parse_checked_json(std::string_view text) {
  std::string key;
  return nlohmann::json::parse(
      text, [&](int depth, nlohmann::json::parse_event_t event, const nlohmann::json& value) {
        constexpr int max_depth = 16;
        if (depth > max_depth) throw Error(ErrorKind::failed, "it is nested too deeply");
        if (event == nlohmann::json::parse_event_t::key) value.get_to(key);
        // The library would cast any real to an integer field, which is undefined for a large one.
        const bool takes_reals =
            key.ends_with("_s") || key == "noise" || key == "relative" || key == "bandwidth_utilization";
        if (value.is_number_float() && !takes_reals)
          throw Error(ErrorKind::failed, key + " is not a whole number");
        return true;
      });
}

std::string dump_json(const nlohmann::json& value) {
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace ks
