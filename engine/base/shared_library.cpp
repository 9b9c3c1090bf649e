#include "engine/base/shared_library.h"

#include <dlfcn.h>

#include "engine/base/error.h"

namespace ks {

SharedLibrary::SharedLibrary(const std::string& name)
    : handle_(::dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL)) {
  if (handle_ == nullptr) throw Error(ErrorKind::unavailable, ::dlerror());
}

void* SharedLibrary::symbol(const char* name) const {
  void* address = ::dlsym(handle_, name);
  if (address == nullptr)
    throw Error(ErrorKind::unavailable, std::string("the library has no function ") + name);
  return address;
}

}  // namespace ks
