// @summary Adds one to each item, or misbehaves on request
// @backends host
// @axis Mood choice good wrong silent segfault throws hangs chatty killed_once greedy | good
// @axis N integer 100
// @interleave Mood
#include <kernelscope/workload.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#ifndef SLEEP_MICROSECONDS
#define SLEEP_MICROSECONDS 0
#endif

void workload(ks::State& state) {
  const std::string mood = state.text("Mood");
  const std::int64_t count = mood == "greedy" ? std::int64_t{1} << 50 : state.count("N");
  const auto in = state.input<int>(count, [](std::int64_t i) { return i; });
  const auto out = state.buffer<int>(count);
  state.launch([=](ks::Stream) {
    if (mood == "silent") return;
    if (mood == "segfault") std::raise(SIGSEGV);
    if (mood == "throws") throw std::runtime_error("an illegal memory access was encountered");
    if (mood == "hangs") ::pause();
    if (mood == "chatty") std::puts("kernelscope-reply/2 not a message");
    if (mood == "killed_once" && std::remove(std::getenv("MOODY_TOKEN")) == 0) std::raise(SIGKILL);
    if (SLEEP_MICROSECONDS > 0) ::usleep(SLEEP_MICROSECONDS);
    for (std::int64_t i = 0; i < count; ++i)
      out.data()[i] = in.data()[i] + (mood == "wrong" && i == 42 ? 2 : 1);
  });
  state.expect(out, [](std::int64_t i) { return i + 1; });
  state.set_bytes(8.0 * count);
}
