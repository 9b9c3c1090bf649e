// The Hermitian rank-1 update of the platform's BLAS: cuBLAS, rocBLAS, or the system's libblas on the CPU.
//
// The library is loaded at run time, so the workload compiles and its own kernel runs without it.
#pragma once

#include <dlfcn.h>
#include <kernelscope/workload.h>

#include <memory>

namespace ks::builtin {

/// The arguments of A += alpha x x^H, in the terms of BLAS. A is stored by columns.
template <class Real>
struct HerArguments {
  bool upper;
  int n;
  Real alpha;
  const Complex<Real>* x;
  int incx;
  Complex<Real>* a;
  int lda;
};

template <class Real>
class VendorHer {
 public:
  /// Skips the configuration where the library is not installed.
  explicit VendorHer([[maybe_unused]] Stream stream) : library_(open_library(), dlclose) {
    constexpr bool single = sizeof(Real) == 4;
#if KS_HOST
    her_ = find<Her>(single ? "cher_" : "zher_");
#else
    her_ = KS_CUDA ? find<Her>(single ? "cublasCher_v2" : "cublasZher_v2")
                   : find<Her>(single ? "rocblas_cher" : "rocblas_zher");
    const auto destroy = find<int (*)(void*)>(KS_CUDA ? "cublasDestroy_v2" : "rocblas_destroy_handle");
    void* handle = nullptr;
    succeed(find<int (*)(void**)>(KS_CUDA ? "cublasCreate_v2" : "rocblas_create_handle")(&handle));
    handle_ = Owned(handle, destroy);
    succeed(
        find<int (*)(void*, Stream)>(KS_CUDA ? "cublasSetStream_v2" : "rocblas_set_stream")(handle, stream));
#endif
  }

  void operator()(const HerArguments<Real>& her) const {
#if KS_HOST
    her_(her.upper ? "U" : "L", &her.n, &her.alpha, her.x, &her.incx, her.a, &her.lda, 1);
#else
    constexpr int upper = KS_CUDA ? 1 : 121;  // CUBLAS_FILL_MODE_UPPER, rocblas_fill_upper
    constexpr int lower = KS_CUDA ? 0 : 122;
    succeed(
        her_(handle_.get(), her.upper ? upper : lower, her.n, &her.alpha, her.x, her.incx, her.a, her.lda));
#endif
  }

  static constexpr const char* name = KS_CUDA ? "cuBLAS" : KS_HIP ? "rocBLAS" : "libblas";

 private:
  using Owned = std::unique_ptr<void, int (*)(void*)>;
#if KS_HOST
  using Her = void (*)(const char*, const int*, const Real*, const void*, const int*, void*, const int*,
                       std::size_t);
#else
  using Her = int (*)(void*, int, int, const Real*, const void*, int, void*, int);
#endif

  static std::vector<std::string> file_names() {
#if KS_CUDA
    return {"libcublas.so." + std::to_string(CUDART_VERSION / 1000), "libcublas.so"};
#elif KS_HIP
    return {"librocblas.so", "librocblas.so.5", "librocblas.so.4", "librocblas.so.0"};
#else
    return {"libblas.so.3", "libopenblas.so.0"};
#endif
  }

  /// A toolkit keeps its BLAS beside its runtime, often in a folder that the loader does not search.
  static std::string runtime_folder() {
#if !KS_HOST
    Dl_info runtime{};
    if (dladdr(reinterpret_cast<void*>(&KS_GPU(GetLastError)), &runtime) != 0) {
      const std::string path = runtime.dli_fname;
      return path.substr(0, path.rfind('/') + 1);
    }
#endif
    return "";
  }

  static void* open_library() {
    for (const std::string& file : file_names()) {
      for (const std::string& path : {runtime_folder() + file, file}) {
        // Loading takes far longer than measuring, so the library stays for the next configuration.
        if (void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE)) return library;
      }
    }
    skip(std::string(name) + " is not installed: " + file_names().front() + " could not be loaded");
  }

  template <class Function>
  Function find(const char* symbol) const {
    void* address = dlsym(library_.get(), symbol);
    if (address == nullptr) skip(std::string("the installed ") + name + " has no " + symbol);
    return reinterpret_cast<Function>(address);
  }

  static void succeed(int status) {
    if (status != 0)
      throw std::runtime_error(std::string(name) + " failed with status " + std::to_string(status));
  }

  Owned library_;
  Owned handle_{nullptr, nullptr};
  Her her_ = nullptr;
};

}  // namespace ks::builtin
