// Our own Hermitian rank-1 update. It reads and writes each element of the triangle once and does almost
// no arithmetic, so it is built like a copy: long contiguous 16-byte accesses, several in flight.
#pragma once

#include "vendor_blas.h"

namespace ks::builtin {

/// Item i of x. With a negative increment, BLAS starts from the far end.
template <class Real>
KS_HOST_DEVICE Complex<Real> x_item(const HerArguments<Real>& her, int i) {
  return her.x[static_cast<I64>(her.incx > 0 ? i : i - (her.n - 1)) * her.incx];
}

/// a + alpha x conj(y). On the diagonal the result is real.
template <class Real>
KS_HOST_DEVICE Complex<Real> her_update(Complex<Real> a, Real alpha, Complex<Real> x, Complex<Real> y,
                                        bool diagonal) {
  const Real real = alpha * y.real;
  const Real imag = alpha * y.imag;
  return {a.real + x.real * real + x.imag * imag,
          diagonal ? Real{0} : a.imag + x.imag * real - x.real * imag};
}

constexpr int her_threads = 128;
constexpr int her_columns = 4;

/// Tiles are her_columns wide, and as tall as a block whose threads take `width` rows each. A row of the
/// grid takes the tiles of one strip of columns and then those of its mirror image. Together these are
/// about one column's height, so the grid is a rectangle that covers only the triangle.
template <int width>
struct HerTiles {
  static constexpr int rows = her_threads * width;

  bool upper;
  int n;

  KS_HOST_DEVICE int strips() const { return (n + her_columns - 1) / her_columns; }
  KS_HOST_DEVICE int first(int strip) const { return upper ? 0 : strip * her_columns / rows; }
  KS_HOST_DEVICE int count(int strip) const {
    const int diagonal = strip * her_columns / rows;
    return upper ? diagonal + 1 : (n + rows - 1) / rows - diagonal;
  }

  int grid_height() const { return (strips() + 1) / 2; }
  int grid_width() const {
    int widest = 0;
    // The sum repeats once the diagonal has crossed a tile.
    for (int strip = 0; strip < std::min(grid_height(), rows / her_columns); ++strip) {
      widest = std::max(widest, count(strip) + count(strips() - 1 - strip));
    }
    return widest;
  }
};

template <class Real, int width>
struct alignas(width * sizeof(Complex<Real>)) HerVector {
  Complex<Real> items[width];
};

/// One thread's share of a tile: `width` rows from `row`, in her_columns columns from `first_column`.
/// Only a tile at the triangle's edge pays for testing each element.
template <class Real, int width, bool at_edge>
KS_HOST_DEVICE void her_update_rows(const HerArguments<Real>& her, int row, int first_column) {
  using Vector = HerVector<Real, width>;
  const auto inside = [&](int i, int j) {
    return !at_edge || (i < her.n && j < her.n && (her.upper ? i <= j : i >= j));
  };
  const auto x_or_last = [&](int i) { return x_item(her, !at_edge || i < her.n ? i : her.n - 1); };
  Complex<Real>* const corner = her.a + static_cast<I64>(first_column) * her.lda + row;

  // Every load comes before the first store, so that all are in flight together.
  Vector a[her_columns] = {};
  Complex<Real> y[her_columns];
  Complex<Real> x[width];
  KS_UNROLL
  for (int c = 0; c < her_columns; ++c) {
    if (inside(row, first_column + c) || inside(row + width - 1, first_column + c)) {
      a[c] = *reinterpret_cast<const Vector*>(corner + static_cast<I64>(c) * her.lda);
    }
  }
  KS_UNROLL
  for (int c = 0; c < her_columns; ++c) y[c] = x_or_last(first_column + c);
  KS_UNROLL
  for (int r = 0; r < width; ++r) x[r] = x_or_last(row + r);

  KS_UNROLL
  for (int c = 0; c < her_columns; ++c) {
    const int column = first_column + c;
    Complex<Real>* const target = corner + static_cast<I64>(c) * her.lda;
    KS_UNROLL
    for (int r = 0; r < width; ++r)
      a[c].items[r] = her_update(a[c].items[r], her.alpha, x[r], y[c], at_edge && row + r == column);
    const bool first_inside = inside(row, column);
    const bool last_inside = inside(row + width - 1, column);
    if (first_inside && last_inside) {
      *reinterpret_cast<Vector*>(target) = a[c];
    } else if (first_inside) {
      target[0] = a[c].items[0];
    } else if (last_inside) {
      target[width - 1] = a[c].items[width - 1];
    }
  }
}

/// All that one thread does. It is apart from the kernel so that a test can run it on the CPU.
template <class Real, int width>
KS_HOST_DEVICE void her_thread(const HerArguments<Real>& her, int block_x, int block_y, int thread) {
  static_assert(width <= 2);
  const HerTiles<width> tiles{her.upper, her.n};
  int strip = block_y;
  int tile = block_x;
  if (tile >= tiles.count(strip)) {
    tile -= tiles.count(strip);
    strip = tiles.strips() - 1 - strip;
    if (strip == block_y || tile >= tiles.count(strip)) return;
  }
  const int top = (tiles.first(strip) + tile) * HerTiles<width>::rows;
  const int bottom = top + HerTiles<width>::rows;
  const int left = strip * her_columns;
  const int right = left + her_columns;
  if (her.upper ? bottom <= left && right <= her.n : top >= right && bottom <= her.n) {
    her_update_rows<Real, width, false>(her, top + thread * width, left);
  } else {
    her_update_rows<Real, width, true>(her, top + thread * width, left);
  }
}

#if KS_HOST
template <class Real>
void own_her(const HerArguments<Real>& her, Stream) {
  for (int column = 0; column < her.n; ++column) {
    Complex<Real>* a = her.a + static_cast<I64>(column) * her.lda;
    const Complex<Real> y = x_item(her, column);
    const int end = her.upper ? column + 1 : her.n;
    for (int row = her.upper ? 0 : column; row < end; ++row) {
      a[row] = her_update(a[row], her.alpha, x_item(her, row), y, row == column);
    }
  }
}
#else
template <class Real, int width>
__global__ void __launch_bounds__(her_threads) her_kernel(const HerArguments<Real> her) {
  her_thread<Real, width>(her, blockIdx.x, blockIdx.y, threadIdx.x);
}

template <class Real, int width>
void launch_her_kernel(const HerArguments<Real>& her, Stream stream) {
  const HerTiles<width> tiles{her.upper, her.n};
  her_kernel<Real, width><<<dim3(tiles.grid_width(), tiles.grid_height()), her_threads, 0, stream>>>(her);
}

template <class Real>
void own_her(const HerArguments<Real>& her, Stream stream) {
  if (her.n == 0) return;
  // An odd lda starts every second column of 8-byte items off a 16-byte boundary.
  constexpr int widest = 16 / sizeof(Complex<Real>);
  if (her.lda % widest == 0) {
    launch_her_kernel<Real, widest>(her, stream);
  } else {
    launch_her_kernel<Real, 1>(her, stream);
  }
}
#endif

}  // namespace ks::builtin
