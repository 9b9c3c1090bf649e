// The runner takes the place of nvbench's main().
#pragma once

#define NVBENCH_MAIN
#define NVBENCH_MAIN_BODY(...) \
  static_assert(false, "KernelScope does not support a main() of nvbench's parts")
