#include "engine/protocol/json_fields.h"

#include <cmath>

#include "engine/base/error.h"
#include "engine/model/counter_metrics.h"

namespace ks {
namespace {

template <class Enum>
Enum known_name(const nlohmann::json& in, std::optional<Enum> (*parse)(std::string_view)) {
  const auto name = in.get<std::string>();
  if (const auto value = parse(name)) return *value;
  throw Error(ErrorKind::failed, "unknown name '" + name + "'");
}

}  // namespace

// The library's own macros make inline functions, which every file that uses them would compile again.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define KS_JSON_ENUM(Type, parse)                         \
  void to_json(nlohmann::json& out, const Type& value) {  \
    out = to_string(value);                               \
  }                                                       \
  void from_json(const nlohmann::json& in, Type& value) { \
    value = known_name(in, parse);                        \
  }
#define KS_JSON_FIELDS(Type, ...)                                                \
  void to_json(nlohmann::json& nlohmann_json_j, const Type& nlohmann_json_t) {   \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NLOHMANN_JSON_TO, __VA_ARGS__))     \
  }                                                                              \
  void from_json(const nlohmann::json& nlohmann_json_j, Type& nlohmann_json_t) { \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NLOHMANN_JSON_FROM, __VA_ARGS__))   \
  }
// NOLINTEND(bugprone-macro-parentheses)

KS_JSON_ENUM(BackendKind, parse_backend)
KS_JSON_ENUM(WorkloadKind, parse_workload_kind)
KS_JSON_ENUM(Outcome, parse_outcome)
KS_JSON_ENUM(Activity, parse_activity)
KS_JSON_ENUM(NamedCode, parse_named_code)
KS_JSON_ENUM(MetricSource, parse_metric_source)
NLOHMANN_JSON_SERIALIZE_ENUM(AxisSpec::Kind, {{AxisSpec::Kind::choice, "choice"},
                                              {AxisSpec::Kind::type, "type"},
                                              {AxisSpec::Kind::flag, "flag"},
                                              {AxisSpec::Kind::integer, "integer"},
                                              {AxisSpec::Kind::real, "real"}})

void to_json(nlohmann::json& out, const BuildLabel& label) {
  out = label.text;
}

void from_json(const nlohmann::json& in, BuildLabel& label) {
  in.get_to(label.text);
}

static void to_json(nlohmann::json& out, const Metrics& metrics) {
  out = nlohmann::json::array();
  for (const auto& [metric, value] : metrics)
    out.push_back(
        {{"name", metric->name}, {"unit", metric->unit}, {"source", metric->source}, {"amount", value}});
}

static void from_json(const nlohmann::json& in, Metrics& metrics) {
  for (const auto& entry : in) {
    metrics.set(metric_named(entry.at("name").get<std::string>(), entry.at("unit").get<std::string>(),
                             entry.at("source").get<MetricSource>()),
                entry.at("amount").get<std::optional<double>>());
  }
}

static void to_json(nlohmann::json& out, const SharedText& text) {
  out = text.view();
}

static void from_json(const nlohmann::json& in, SharedText& text) {
  text = SharedText(in.get<std::string>());
}

KS_JSON_FIELDS(KernelKey, build, kernel, architecture)
KS_JSON_FIELDS(KernelCode, digest, metrics, assembly)
KS_JSON_FIELDS(AxisValue, name, value)
KS_JSON_FIELDS(Lane, device, queue, activity)
KS_JSON_FIELDS(Launch, grid, block, registers, shared_bytes, bytes_moved)
KS_JSON_FIELDS(Measurement, benchmark, device, backend, build, axes, outcome, note, verified, time_s, noise,
               sample_count, samples_s, rounds_s, metrics, code_digest, stand_in, is_unchanged)
KS_JSON_FIELDS(BuildSpec, label, paths, revision, flags, command, snapshot)
KS_JSON_FIELDS(Checkout, repository, commit, is_edited, patches)
KS_JSON_FIELDS(Build, label, name, source, command, folders, flags, checkouts, named_code, new_files, inputs,
               sealed_at_ns)
KS_JSON_FIELDS(WorkloadSource, name, path, text, kind, backends)
KS_JSON_FIELDS(AxisSpec, name, kind, values, host_values)
KS_JSON_FIELDS(WorkloadSpec, name, path, summary, axes, backends, interleaved_axis)

void to_json(nlohmann::json& out, const Axes& axes) {
  out = std::vector<AxisValue>(axes.begin(), axes.end());
}

void from_json(const nlohmann::json& in, Axes& axes) {
  for (const auto& [name, value] : in.get<std::vector<AxisValue>>()) axes.set(name, value);
}

// A runner's tracks are all of DRAM bandwidth. There are tens of thousands of points a second, so each is two
// short numbers: the time since the one before, and whole megabytes a second.
static void to_json(nlohmann::json& out, const MetricTrack& track) {
  std::vector<std::int64_t> numbers;
  Nanoseconds before = 0;
  track.points.for_each([&](const TrackPoint& point) {
    numbers.insert(numbers.end(), {point.time - std::exchange(before, point.time),
                                   point.value < 0 ? -1 : std::llround(point.value / 1e6)});
  });
  out = {{"device", track.device}, {"points", numbers}};
}

static void from_json(const nlohmann::json& in, MetricTrack& track) {
  track = {in.at("device").get<std::string>(), &dram_bandwidth_metric()};
  const auto numbers = in.at("points").get<std::vector<std::int64_t>>();
  Nanoseconds time = 0;
  for (std::size_t i = 0; i + 1 < numbers.size(); i += 2) {
    if (numbers[i] < 0 || numbers[i] > max_time - time)
      throw Error(ErrorKind::failed, "a track has impossible times");
    time += numbers[i];
    track.points.push_back(
        {time, numbers[i + 1] < 0 ? unsampled : static_cast<double>(numbers[i + 1]) * 1e6});
  }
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
  out = {{"measurements", data.measurements},
         {"dispatches", std::move(rows)},
         {"provenance", data.provenance},
         {"kernel_code", data.kernel_code},
         {"tracks", data.tracks}};
}

void from_json(const nlohmann::json& in, Dataset& data) {
  in.at("measurements").get_to(data.measurements);
  in.at("provenance").get_to(data.provenance);
  in.at("kernel_code").get_to(data.kernel_code);
  in.at("tracks").get_to(data.tracks);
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
        const bool takes_reals = key.ends_with("_s") || key == "noise" || key == "relative" ||
                                 key == "amount" || key == "launches";
        if (value.is_number_float() && !takes_reals)
          throw Error(ErrorKind::failed, key + " is not a whole number");
        return true;
      });
}

std::string dump_json(const nlohmann::json& value) {
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace ks
