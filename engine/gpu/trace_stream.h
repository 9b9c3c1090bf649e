// What the injected tracer writes to `record`'s socket. Both ends are on one machine, from one release.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <string>

namespace ks {

/// Names the socket.
inline constexpr const char* trace_socket_variable = "KERNELSCOPE_TRACE_SOCKET";
/// Set where host calls and NVTX ranges are wanted too.
inline constexpr const char* trace_host_variable = "KERNELSCOPE_TRACE_HOST";
/// CUDA_VISIBLE_DEVICES and CUDA_DEVICE_ORDER as `record` has them, from device_numbering().
inline constexpr const char* trace_numbering_variable = "KERNELSCOPE_TRACE_NUMBERING";

/// Processes that agree in this number their GPUs alike.
inline std::string device_numbering() {
  std::string text;
  for (const char* variable : {"CUDA_VISIBLE_DEVICES", "CUDA_DEVICE_ORDER"}) {
    const char* value = std::getenv(variable);
    text.append(value != nullptr ? value : "unset").append(";");
  }
  return text;
}

/// Followed by `text_bytes` of text.
struct TraceEntry {
  enum class Kind : std::uint32_t {
    kernel,  // These three are TraceRecord's kinds. The text is the name, and is sent only with the
    copy,    // first entry that has this `name`.
    memset,
    call,  // These two have a thread in `stream`, and a name as the others do.
    range,
    dropped,     // `bytes` records were lost.
    renumbered,  // The process has another device_numbering() than `record`.
    problem,     // The text says why tracing failed.
    end,         // The program has exited in good order, and everything has been sent.
  };

  Kind kind = Kind::end;
  std::uint32_t text_bytes = 0;
  std::uint32_t name = 0;
  std::uint32_t device = 0;
  std::uint32_t stream = 0;
  std::uint32_t registers = 0;
  std::uint32_t shared_bytes = 0;
  std::uint32_t process = 0;
  std::array<std::uint32_t, 3> grid{};
  std::array<std::uint32_t, 3> block{};
  std::int64_t begin_ns = 0;
  std::int64_t end_ns = 0;
  std::uint64_t bytes = 0;
  std::uint64_t correlation = 0;  // Of a call, and of what it launched; 0 unless calls are traced.
};

}  // namespace ks
