// Every built-in workload's CPU version, each in a namespace of its own, since all define `workload`.
#pragma once

// Their headers come first, so that none is opened inside a namespace.
#include "engine/workloads/builtin/support/her_kernel.h"
#include "engine/workloads/builtin/support/host_radix_sort.h"
#include "engine/workloads/builtin/support/radix_sort.h"
#include "engine/workloads/builtin/support/scan.h"
#include "engine/workloads/builtin/support/scan_by_key.h"
#include "engine/workloads/builtin/support/scan_inputs.h"
#include "engine/workloads/builtin/support/segmented_sort.h"
#include "engine/workloads/builtin/support/select.h"

// NOLINTBEGIN(bugprone-suspicious-include)
namespace builtins::copy {
#include "engine/workloads/builtin/copy.cu"
}
namespace builtins::exclusive_scan_by_key {
#include "engine/workloads/builtin/exclusive_scan_by_key.cu"
}
namespace builtins::exclusive_scan_max {
#include "engine/workloads/builtin/exclusive_scan_max.cu"
}
namespace builtins::exclusive_scan_sum {
#include "engine/workloads/builtin/exclusive_scan_sum.cu"
}
namespace builtins::her {
#include "engine/workloads/builtin/her.cu"
}
namespace builtins::mixed_intensity {
#include "engine/workloads/builtin/mixed_intensity.cu"
}
namespace builtins::partition_flagged {
#include "engine/workloads/builtin/partition_flagged.cu"
}
namespace builtins::partition_if {
#include "engine/workloads/builtin/partition_if.cu"
}
namespace builtins::radix_sort_keys {
#include "engine/workloads/builtin/radix_sort_keys.cu"
}
namespace builtins::radix_sort_pairs {
#include "engine/workloads/builtin/radix_sort_pairs.cu"
}
namespace builtins::run_length_encode {
#include "engine/workloads/builtin/run_length_encode.cu"
}
namespace builtins::run_length_encode_non_trivial_runs {
#include "engine/workloads/builtin/run_length_encode_non_trivial_runs.cu"
}
namespace builtins::segmented_radix_sort {
#include "engine/workloads/builtin/segmented_radix_sort.cu"
}
namespace builtins::segmented_sort {
#include "engine/workloads/builtin/segmented_sort.cu"
}
namespace builtins::select_flagged {
#include "engine/workloads/builtin/select_flagged.cu"
}
namespace builtins::select_if {
#include "engine/workloads/builtin/select_if.cu"
}
// NOLINTEND(bugprone-suspicious-include)
