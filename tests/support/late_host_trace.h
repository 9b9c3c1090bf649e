// A small PyTorch trace with a host side, for tests that go through files.
#pragma once

#include <string>

namespace ks::test {

/// Every 500 µs the host spends 450 µs in `next_batch`, and then `aten::mm` launches a `gemm` of 100 µs.
inline std::string late_host_trace(int launches) {
  std::string text;
  for (int launch = 0; launch < launches; ++launch) {
    const auto add = [&](const std::string& fields, int begin_us, int duration_us) {
      text += text.empty() ? "[" : ",\n";
      text += R"({"ph": "X", )" + fields + R"(, "ts": )" + std::to_string(launch * 500 + begin_us) +
              R"(, "dur": )" + std::to_string(duration_us) + "}";
    };
    const std::string link = R"(, "args": {"correlation": )" + std::to_string(launch + 1) + "}";
    add(R"("cat": "cpu_op", "name": "next_batch", "pid": 9, "tid": 9)", 10, 450);
    add(R"("cat": "cpu_op", "name": "aten::mm", "pid": 9, "tid": 9)", 470, 20);
    add(R"("cat": "cuda_runtime", "name": "cudaLaunchKernel", "pid": 9, "tid": 9)" + link, 475, 5);
    add(R"("cat": "kernel", "name": "gemm", "pid": 0, "tid": 7)" + link, 485, 100);
  }
  return text + "]";
}

}  // namespace ks::test
