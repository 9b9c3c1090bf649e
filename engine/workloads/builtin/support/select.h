// The inputs, check and byte counts of the select and partition workloads. Here the Entropy axis is the
// share of items that are selected.
#pragma once

#include "checks.h"
#include "select_launch.h"
#include "values.h"

namespace ks::builtin {

struct RandomFlags {
  U64 seed;
  U32 set_per_65536;
  KS_HOST_DEVICE bool operator()(I64 i) const { return random_item<U16>(seed, i) < set_per_65536; }
};

template <class T>
struct ValueIsBelow {
  RandomValues<T> values;
  T limit;
  KS_HOST_DEVICE bool operator()(I64 i) const { return values(i) < limit; }
};

/// The value that lies this share of the way from T's lowest to its highest.
template <class T>
T value_at_share(double share) {
  using Bits = BitsOf<T>;
  const auto bits =
      static_cast<Bits>(share < 1 ? static_cast<Bits>(std::ldexp(share, 8 * sizeof(T))) : ~Bits{0});
  return spread_over_range<T>(is_signed_number<T> ? static_cast<Bits>(bits ^ top_bit<T>) : bits);
}

/// Returns how many items should have been selected.
template <class T, class Chosen>
I64 expect_selection(Stream stream, Buffer<T> output, RandomValues<T> values, Chosen chosen,
                     bool keeps_rejected) {
  const T* out = output.data();
  const I64 count = output.size();
  return expect_ranked(
      stream, count, "input item", chosen, KS_LAMBDA(I64 i, I64 rank) {
        if (chosen(i)) return out[rank] == values(i);
        return !keeps_rejected || out[count - 1 - (i - rank)] == values(i);
      });
}

/// `chooser` is what the algorithm is given, and `chosen` tells the check the same from an index alone.
template <Selection selection, class OffsetT, class T, class Chooser, class Chosen>
void define_selection(State& state, I64 count, RandomValues<T> values, Chooser chooser, Chosen chosen) {
  constexpr bool keeps_rejected = selection == Selection::partition;
  const auto in = random_input(state, count, values);
  const auto out = selection == Selection::in_place ? in : state.buffer<T>(count);
  const auto selected = state.buffer<OffsetT>(1);
  launch_selection<selection>(state, in, chooser, out, selected);

  const auto bytes = [=](double selected_items) {
    const auto items = static_cast<double>(count);
    const double flag_bytes = std::is_same_v<Chooser, Flags> ? items : 0;
    return (items + (keeps_rejected ? items : selected_items)) * sizeof(T) + flag_bytes + sizeof(OffsetT);
  };
  state.set_items(count);
  state.set_bytes(bytes(entropy_of(state) * count));
  state.check([=, &state](Stream stream) {
    const I64 expected = expect_selection(stream, out, values, chosen, keeps_rejected);
    expect_count(stream, selected, expected, "selected items");
    state.set_bytes(bytes(expected));
  });
}

template <Selection selection, class T, class OffsetT>
void define_selection_if(State& state) {
  const I64 count = state.count<OffsetT>("Elements");
  const RandomValues<T> values{state.seed()};
  const T limit = value_at_share<T>(entropy_of(state));
  define_selection<selection, OffsetT>(state, count, values, Below<T>{limit}, ValueIsBelow<T>{values, limit});
}

template <Selection selection, class T, class OffsetT>
void define_selection_flagged(State& state) {
  const I64 count = state.count<OffsetT>("Elements");
  const RandomFlags chosen{state.seed() + 1, static_cast<U32>(std::lround(entropy_of(state) * 65536))};
  const Flags flags = state.input<bool>(count, chosen);
  define_selection<selection, OffsetT>(state, count, RandomValues<T>{state.seed()}, flags, chosen);
}

}  // namespace ks::builtin
