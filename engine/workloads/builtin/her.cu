// @summary Hermitian rank-1 update, by our own kernel and by the vendor's BLAS; lda 0 means N
// @backends cuda hip host
// @axis T type f32_c f64_c
// @axis uplo choice L U
// @axis N integer 2048 4096 6144 8192 10240 12288 14336 16384 18432 20480 | 128 256 512
// @axis incx integer 1
// @axis lda integer 0
// @axis Impl choice own vendor
// @interleave Impl
// @flags cuda -ldl
// @flags hip -ldl
// @flags host -ldl
#include "support/her_kernel.h"
#include "support/values.h"

using f32_c = ks::C64;
using f64_c = ks::C128;

/// Whole numbers below 1,024, so that the update is exact whatever the order of its operations.
template <class Real>
struct SmallComplex {
  std::uint64_t seed;

  KS_HOST_DEVICE ks::Complex<Real> operator()(std::int64_t i) const {
    const auto bits = ks::builtin::random_item<ks::U32>(seed, i);
    return {static_cast<Real>(static_cast<int>(bits & 0x7FFU) - 1024),
            static_cast<Real>(static_cast<int>(bits >> 21U) - 1024)};
  }
};

/// All of A after the update, with the other triangle and the padding, which must not change.
template <class Real>
struct UpdatedMatrix {
  ks::builtin::HerArguments<Real> shape;
  SmallComplex<Real> x;
  SmallComplex<Real> a;

  KS_HOST_DEVICE ks::Complex<Real> operator()(std::int64_t i) const {
    const std::int64_t row = i % shape.lda;
    const std::int64_t column = i / shape.lda;
    const ks::Complex<Real> old = a(i);
    if (row >= shape.n || (shape.upper ? row > column : row < column)) return old;
    const std::int64_t start = shape.incx > 0 ? 0 : std::int64_t{1 - shape.n} * shape.incx;
    const ks::Complex<Real> p = x(start + row * shape.incx);
    const ks::Complex<Real> q = x(start + column * shape.incx);
    const Real imag = old.imag + shape.alpha * (p.imag * q.real - p.real * q.imag);
    return {old.real + shape.alpha * (p.real * q.real + p.imag * q.imag), row == column ? 0 : imag};
  }
};

template <class Real>
void make_diagonal_real(ks::Stream stream, ks::Complex<Real>* a, int n, std::int64_t lda) {
  ks::for_each(
      stream, n, KS_LAMBDA(std::int64_t i) { a[i * lda + i].imag = 0; });
}

/// The arguments without their addresses.
template <class Real>
ks::builtin::HerArguments<Real> read_her_shape(const ks::State& state) {
  constexpr std::int64_t largest = std::numeric_limits<int>::max();
  const std::int64_t n = state.count("N");
  const std::int64_t incx = state.integer("incx");
  const bool packed = state.text("lda") == "auto" || state.integer("lda") == 0;
  const std::int64_t lda = packed ? std::max<std::int64_t>(n, 1) : state.integer("lda");
  if (n > 500000) ks::skip("N must be at most 500,000");
  if (incx == 0 || incx < -largest || incx > largest) ks::skip("incx must be a 32-bit number other than 0");
  if (lda < std::max<std::int64_t>(n, 1) || lda > largest)
    ks::skip("lda must be 0, or a 32-bit number of at least N");
  return {state.text("uplo") == "U", static_cast<int>(n), 1, nullptr, static_cast<int>(incx), nullptr,
          static_cast<int>(lda)};
}

template <class T>
void workload(ks::State& state) {
  using namespace ks::builtin;
  using Real = decltype(T::real);
  const auto shape = read_her_shape<Real>(state);
  const std::int64_t n = shape.n;
  const SmallComplex<Real> x_values{state.seed()};
  const SmallComplex<Real> a_values{state.seed() + 1};
  const auto x = state.input<T>(n * std::abs(shape.incx), x_values);
  const auto a = state.input<T>(n * shape.lda, a_values);
  state.fill([=](ks::Stream stream) { make_diagonal_real(stream, a.data(), shape.n, shape.lda); });

  const auto arguments = [=] {
    HerArguments<Real> her = shape;
    her.x = x.data();
    her.a = a.data();
    return her;
  };
  if (state.text("Impl") == "vendor") {
    const auto vendor = std::make_shared<VendorHer<Real>>(state.stream());
    state.launch([=](ks::Stream) { (*vendor)(arguments()); });
  } else {
    state.launch([=](ks::Stream stream) { own_her(arguments(), stream); });
  }
  state.expect(a, UpdatedMatrix<Real>{shape, x_values, a_values});

  const double triangle = 0.5 * n * (n + 1);
  state.set_items(triangle);
  state.set_flops(4.0 * n * n);
  state.set_bytes((triangle + n) * sizeof(T));
  state.set_note(
      "bytes count the triangle once, as hipblas-bench does; it is read and written, so the traffic is twice "
      "that");
}
