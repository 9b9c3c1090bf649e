// Has nvbench time the workload of scan.cu, with cold samples only, as CUB's own benchmarks do.
#include "scan.cu"

#include <kernelscope/module.h>

#include <list>
#include <nvbench/nvbench.cuh>

using ks::detail::Module;

template <class T>
void scan(nvbench::state& state, nvbench::type_list<T>) {
  const std::string count = std::to_string(state.get_int64("Elements"));
  const char* name = "Elements";
  const char* value = count.c_str();
  const ks_setup setup{state.get_cuda_stream().get_stream(), 1, 1, &name, &value};
  void* instance = nullptr;
  if (Module::create(workload<T>, &setup, &instance) != KS_OK) throw std::runtime_error("no instance");

  ks_description description{};
  Module::describe(instance, &description);
  std::list<ks::Scratch<std::uint8_t>> buffers;
  std::vector<void*> addresses;
  for (std::uint32_t i = 0; i < description.buffer_count; ++i) {
    addresses.push_back(buffers.emplace_back(description.buffer_bytes[i]).data());
  }
  Module::place(instance, addresses.data());
  Module::fill(instance);
  state.exec(nvbench::exec_tag::gpu | nvbench::exec_tag::no_batch,
             [&](nvbench::launch&) { Module::launch(instance); });
  Module::destroy(instance);
}

using ElementTypes = nvbench::type_list<ks::I8, ks::I16, ks::I32, ks::I64, ks::F32, ks::F64>;
NVBENCH_BENCH_TYPES(scan, NVBENCH_TYPE_AXES(ElementTypes))
    .set_type_axes_names({"T"})
    .add_int64_axis("Elements", {65536});
NVBENCH_MAIN
