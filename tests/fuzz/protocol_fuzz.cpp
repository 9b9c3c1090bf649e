// Feeds arbitrary bytes to everything that reads what another process sends.
#include "engine/jobs/record/trace_reader.h"
#include "engine/plan/run_request.h"
#include "engine/protocol/wire.h"

namespace {

template <class Action>
void allowing_refusal(Action action) {
  try {
    action();
  } catch (const ks::Error&) {
    return;
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string input(reinterpret_cast<const char*>(data), size);
  ks::protocol::LineSplitter lines;
  lines.buffer() = input + "\n";
  while (const auto line = lines.next_line()) {
    allowing_refusal([&] { ks::protocol::decode_request(*line); });
    allowing_refusal([&] {
      const auto reply = ks::protocol::decode_reply(*line);
      const auto* measured = reply ? std::get_if<ks::protocol::Measured>(&*reply) : nullptr;
      if (measured != nullptr) ks::Dataset().append(measured->results);
    });
  }
  allowing_refusal([&] { ks::command_line(ks::decode_run_request(input)); });
  allowing_refusal([&] {
    ks::TraceReader reader(false);
    ks::Dataset batch;
    reader.buffer() = input;
    reader.read_into(batch);
  });
  return 0;
}
