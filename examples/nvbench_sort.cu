// An nvbench benchmark that runs on the CPU. Nothing in it is particular to KernelScope.
#include <algorithm>
#include <nvbench/nvbench.cuh>
#include <random>
#include <vector>

template <class T>
void sort_keys(nvbench::state& state, nvbench::type_list<T>) {
  std::vector<T> keys(state.get_int64("Elements"));
  std::mt19937 random;
  std::generate(keys.begin(), keys.end(), [&] { return static_cast<T>(random() % 30000); });
  if (state.get_string("Order") == "sorted") std::sort(keys.begin(), keys.end());

  state.add_element_count(keys.size());
  state.exec(nvbench::exec_tag::no_gpu, [&](nvbench::launch&) {
#ifdef STABLE
    std::stable_sort(keys.begin(), keys.end());
#else
    std::sort(keys.begin(), keys.end());
#endif
  });
}

using key_types = nvbench::type_list<nvbench::int16_t, nvbench::int32_t, nvbench::float64_t>;

NVBENCH_BENCH_TYPES(sort_keys, NVBENCH_TYPE_AXES(key_types))
    .set_is_cpu_only(true)
    .set_type_axes_names({"T{ct}"})
    .add_int64_power_of_two_axis("Elements", nvbench::range(10, 14, 2))
    .add_string_axis("Order", {"random", "sorted"});
