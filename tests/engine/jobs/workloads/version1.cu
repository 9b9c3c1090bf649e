// A workload as written for version 1 of the header. Every later release must accept it: never edit it.
// @summary Uses every directive and every function of version 1
// @backends cuda hip host
// @axis T type I32 F64 | I32
// @axis OffsetT type I32 U32 I64
// @axis Negates flag true
// @axis Count integer 2^20 | 1000
// @axis Scale real 2.5
// @axis Fate choice runs skips refuses converts | runs
// @interleave OffsetT
// @flags host -DFROM_DIRECTIVE=3
// @flags cuda -DFROM_DIRECTIVE=3
// @flags hip -DFROM_DIRECTIVE=3
#include <kernelscope/workload.h>

template <class T, class OffsetT, bool negates>
void workload(ks::State& state) {
  static_assert(std::is_signed_v<OffsetT>, "offsets must be signed");
  if (state.text("Fate") == "skips") ks::skip("skipped on request");
  if (state.text("Fate") == "refuses") ks::refuse("refused on request");
  if (state.text("Fate") == "converts") ks::converted("converted on request");

  const std::int64_t count = state.count<OffsetT>("Count");
  const auto factor = static_cast<T>(2 * state.real("Scale") * FROM_DIRECTIVE * (negates ? -1 : 1));
  const std::uint64_t seed = state.seed();
  const auto value = KS_LAMBDA(std::int64_t i) {
    return static_cast<T>(ks::random_bits(seed, i) % 100);
  };
  const ks::Buffer<T> in = state.input<T>(count, value);
  const ks::Buffer<T> out = state.buffer<T>(state.integer("Count"));
  const ks::Buffer<T> parameter = state.buffer<T>(1);

  state.fill([=](ks::Stream stream) { ks::upload(stream, &factor, parameter.data(), 1); });
  state.synchronizes();
  state.launch([=](ks::Stream stream) {
    const T* from = in.data();
    T* to = out.data();
    const T by = ks::download(stream, parameter.data());
    ks::for_each(
        stream, count, KS_LAMBDA(std::int64_t i) { to[static_cast<OffsetT>(i)] = from[i] * by; });
  });
  state.expect(
      out, KS_LAMBDA(std::int64_t i) { return value(i) * -15; });
  state.check([=](ks::Stream stream) {
    const ks::Scratch<T> unused(1);
    const T* result = out.data();
    ks::expect_all(
        stream, out.size(), "the sign", KS_LAMBDA(std::int64_t i) { return result[i] <= 0; });
    if (ks::find_first(
            stream, count, KS_LAMBDA(std::int64_t i) { return result[i] < 0; }) < 0)
      ks::wrong("all zero");
  });
  state.set_items(count);
  state.set_bytes(2.0 * count * sizeof(T));
  state.set_flops(count);
  state.set_note("version 1");
}
