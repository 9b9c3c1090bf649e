#include "engine/protocol/wire.h"

#include <fmt/format.h>

#include <array>

#include "engine/base/text.h"
#include "engine/protocol/json_fields.h"

namespace ks::protocol {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Probe, backend)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Open, backend, device, place, folder, workloads, builds, baseline,
                                   comparisons, is_race, guesses_axes, sealed, library, include_folders,
                                   architecture, margin, only_describes, only_changed, hot, uses_counters,
                                   source_lines, max_time_s, timeout_s, seed, project_files)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Compile, unit, workload, variants)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Candidate, variant, build, axes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Measure, unit, candidates, task)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DeviceEntry, backend, index, name, architecture)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MissingBackend, backend, reason)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Devices, host_name, devices, missing, compile_jobs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Sealed, builds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Described, workloads)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Opened, device, facts, why_no_counters)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Compiled, unit, compile_s, is_identical, errors, facts, modules)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Running, candidate)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Measured, results, check_s, trace_s, measure_s, task)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Inspect, words, folder)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Execute, words, files, timeout_s)
NLOHMANN_JSON_SERIALIZE_ENUM(Framework, {{Framework::unknown, "unknown"},
                                         {Framework::nvbench, "nvbench"},
                                         {Framework::google_benchmark, "google_benchmark"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Inspected, framework, program_word, files)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Executed, failure, output, digests)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Count, unit, candidates)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Counted, launches, problem)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SampleDram, device_count, architecture)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DramSampled, traffic)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Fault, message)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WrongGuess, build)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Heartbeat, runner)

static void to_json(nlohmann::json& out, const Failure& failure) {
  out = {{"status", static_cast<int>(failure.kind)}, {"message", failure.message}};
}

static void from_json(const nlohmann::json& in, Failure& failure) {
  for (const ErrorKind kind : {ErrorKind::bad_input, ErrorKind::unavailable}) {
    if (in.at("status") == static_cast<int>(kind)) failure.kind = kind;
  }
  in.at("message").get_to(failure.message);
}

namespace {

/// The names are in the order of the variant's types.
template <class Message>
struct Direction {
  std::string_view mark;
  std::array<std::string_view, std::variant_size_v<Message>> names;
};

constexpr Direction<Request> requests{
    "kernelscope-request/",
    {"probe", "open", "compile", "measure", "inspect", "execute", "count", "sample_dram"}};
constexpr Direction<Reply> replies{
    "kernelscope-reply/",
    {"devices", "sealed", "described", "opened", "compiled", "running", "measured", "fault", "failure",
     "heartbeat", "inspected", "executed", "wrong_guess", "counted", "dram_sampled"}};

template <class Message>
std::string encode_line(const Direction<Message>& direction, const Message& message) {
  nlohmann::json body = std::visit([](const auto& value) { return nlohmann::json(value); }, message);
  body["type"] = direction.names[message.index()];
  return fmt::format("{}{} {}\n", direction.mark, version, dump_json(body));
}

template <class Message, std::size_t index = 0>
Message message_from(const Direction<Message>& direction, const nlohmann::json& body) {
  if constexpr (index == std::variant_size_v<Message>) {
    throw Error(ErrorKind::failed, "its type is unknown");
  } else {
    if (body.at("type") != direction.names[index]) return message_from<Message, index + 1>(direction, body);
    return body.get<std::variant_alternative_t<index, Message>>();
  }
}

template <class Message>
std::optional<Message> decode_line(const Direction<Message>& direction, std::string_view line) {
  // A banner need not end its last line, and `srun --label` puts a task number in front.
  const auto start = line.find(direction.mark);
  if (start == std::string_view::npos) return std::nullopt;
  line.remove_prefix(start + direction.mark.size());
  const auto number = line.substr(0, line.find(' '));
  const auto theirs = parse_integer(number);
  if (!theirs) return std::nullopt;
  if (*theirs != version) {
    throw Error(
        ErrorKind::unavailable,
        fmt::format("the other end speaks protocol version {}, and this one version {}. Install the same "
                    "KernelScope release on both machines",
                    *theirs, version));
  }
  try {
    return message_from(direction, parse_checked_json(line.substr(number.size())));
  } catch (const std::exception& error) {
    throw Error(ErrorKind::failed, fmt::format("a message is damaged: {:.200}", error.what()));
  }
}

}  // namespace

std::string encode(const Request& request) {
  return encode_line(requests, request);
}

std::string encode(const Reply& reply) {
  return encode_line(replies, reply);
}

std::optional<Request> decode_request(std::string_view line) {
  return decode_line(requests, line);
}

std::optional<Reply> decode_reply(std::string_view line) {
  return decode_line(replies, line);
}

std::optional<std::string> LineSplitter::next_line() {
  const auto end = buffer_.find('\n', searched_);
  if (end == std::string::npos) {
    searched_ = buffer_.size();
    if (searched_ <= max_line_bytes) return std::nullopt;
    throw Error(ErrorKind::failed, fmt::format("a message is longer than {} MiB", max_line_bytes >> 20U));
  }
  std::string line = buffer_.substr(0, end);
  buffer_.erase(0, end + 1);
  searched_ = 0;
  return line;
}

}  // namespace ks::protocol
