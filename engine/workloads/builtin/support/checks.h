// Parts of result checks. None uses the library under test, and none needs memory for each item.
#pragma once

#include <kernelscope/workload.h>

namespace ks::builtin {

/// The sum of term(i) for each i below `count`, modulo 2^64.
template <class Term>
U64 sum_over(Stream stream, I64 count, Term term) {
  const I64 lanes = std::min<I64>(count / 64 + 1, KS_HOST ? 1 : 1 << 17);
  const Scratch<U64> scratch(lanes);
  U64* const sums = scratch.data();
  for_each(
      stream, lanes, KS_LAMBDA(I64 lane) {
        U64 sum = 0;
        for (I64 i = lane; i < count; i += lanes) sum += term(i);
        sums[lane] = sum;
      });
  std::vector<U64> parts(lanes);
  download(stream, sums, parts.data(), lanes);
  U64 total = 0;
  for (const U64 part : parts) total += part;
  return total;
}

constexpr I64 compaction_chunk = 1024;

/// For algorithms that keep some items in order: holds(i, rank) must be true for each i below `count`,
/// where rank counts the earlier items for which keeps() is true. Returns how many are kept in all.
template <class Keeps, class Holds>
I64 expect_ranked(Stream stream, I64 count, const std::string& what, Keeps keeps, Holds holds) {
  const I64 chunks = (count + compaction_chunk - 1) / compaction_chunk;
  if (chunks == 0) return 0;
  const Scratch<I64> scratch(chunks);
  I64* const ranks = scratch.data();
  for_each(
      stream, chunks, KS_LAMBDA(I64 chunk) {
        I64 kept = 0;
        for (I64 i = chunk * compaction_chunk; i < count && i < (chunk + 1) * compaction_chunk; ++i) {
          kept += keeps(i) ? 1 : 0;
        }
        ranks[chunk] = kept;
      });

  std::vector<I64> first_ranks(chunks);
  download(stream, ranks, first_ranks.data(), chunks);
  I64 total = 0;
  for (I64& entry : first_ranks) {
    const I64 kept = entry;
    entry = total;
    total += kept;
  }
  upload(stream, first_ranks.data(), ranks, chunks);

  // A chunk that fails leaves the index at fault in place of its rank.
  const I64 failed = find_first(
      stream, chunks, KS_LAMBDA(I64 chunk) {
        I64 rank = ranks[chunk];
        for (I64 i = chunk * compaction_chunk; i < count && i < (chunk + 1) * compaction_chunk; ++i) {
          if (!holds(i, rank)) {
            ranks[chunk] = i;
            return true;
          }
          rank += keeps(i) ? 1 : 0;
        }
        return false;
      });
  if (failed >= 0) {
    wrong("the output differs from the reference, first for " + what + " " +
          std::to_string(download(stream, ranks + failed)));
  }
  return total;
}

/// The count that an algorithm left in device memory must be `expected`.
template <class OffsetT>
void expect_count(Stream stream, Buffer<OffsetT> reported, I64 expected, const std::string& what) {
  const OffsetT count = download(stream, reported.data());
  if (static_cast<I64>(count) != expected) {
    wrong("the count of " + what + " is " + std::to_string(count) + " and should be " +
          std::to_string(expected));
  }
}

}  // namespace ks::builtin
