#include "engine/runner/python/interpreter.h"

#include <fmt/format.h>
#include <poll.h>

#include "engine/base/environment.h"
#include "engine/base/locations.h"
#include "engine/gpu/sampler_steps.h"
#include "engine/protocol/json_fields.h"
#include "engine/runner/workload.h"

namespace ks {
namespace {

/// Neither our folder nor the current one stays on the path, and no bytecode is written into ours.
constexpr const char* python_bootstrap = R"(import sys
if sys.path[0] == "": del sys.path[0]
writes, sys.dont_write_bytecode = sys.dont_write_bytecode, True
sys.path.insert(0, sys.argv.pop())
import kernelscope_host
del sys.path[0]
from kernelscope_host.server import serve
sys.dont_write_bytecode = writes
serve())";

Invocation interpreter_command() {
  const std::string name = environment_value("KERNELSCOPE_PYTHON").value_or("python3");
  if (const auto path = find_program(name))
    return {{*path, "-c", python_bootstrap, data_folder() / "python"}};
  throw Error(ErrorKind::unavailable,
              fmt::format("{} was not found. Activate your environment, or set KERNELSCOPE_PYTHON", name));
}

}  // namespace

Interpreter::Interpreter()
    : process_(interpreter_command(), {requests_.reader.number(), replies_.writer.number()},
               Process::Group::own) {
  requests_.reader.close();
  replies_.writer.close();
}

nlohmann::json Interpreter::ask(const char* method, nlohmann::json arguments, const std::stop_token& stop) {
  arguments["method"] = method;
  const std::string request = dump_json(arguments) + "\n";
  for (std::string_view rest = request; !rest.empty() && requests_.writer.is_open();)
    rest.remove_prefix(requests_.writer.write_some(rest));
  while (replies_.reader.is_open()) {
    // A start-up script may print before our code takes stdout over.
    if (const auto line = lines_.next_line()) {
      auto reply = nlohmann::json::parse(*line, nullptr, false);
      if (!reply.is_object() || !reply.contains("files")) continue;
      reply["files"].get_to(files_);
      return reply;
    }
    if (stop.stop_requested()) throw Cancelled();
    pollfd waiting{replies_.reader.number(), POLLIN, 0};
    if (::poll(&waiting, 1, 50) > 0) replies_.reader.read_into(lines_.buffer());
  }
  const auto status = process_.wait_for(std::chrono::seconds(1));
  throw std::runtime_error("Python " + (status ? status->text() : "closed the connection"));
}

nlohmann::json Interpreter::require(const char* method, nlohmann::json arguments) {
  auto reply = ask(method, std::move(arguments));
  if (!reply.contains("error")) return reply;
  throw NoTime{reply.value("is_out_of_memory", false) ? Outcome::skipped : Outcome::crashed, reply["error"]};
}

std::vector<Sample> Interpreter::run_steps() {
  if (steps_.empty()) return {};
  return parse_samples(require("run", {{"steps", std::exchange(steps_, {})}}).at("samples"));
}

void Interpreter::wait() {
  queue("wait");
  run_steps();
}

std::vector<Sample> Interpreter::collect_samples() {
  queue("collect");
  return run_steps();
}

}  // namespace ks
