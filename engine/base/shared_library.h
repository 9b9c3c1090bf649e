// A shared library opened at run time, which is how the program uses GPU runtimes without linking them.
#pragma once

#include <string>

namespace ks {

/// Its symbols stay private, so two builds of the same code can be loaded side by side. It is never
/// unloaded: GPU runtimes leave threads and exit handlers behind that would then crash.
class SharedLibrary {
 public:
  /// Throws an `unavailable` Error with the loader's message.
  explicit SharedLibrary(const std::string& name);

  template <class Signature>
  Signature* function(const char* name) const {
    return reinterpret_cast<Signature*>(symbol(name));
  }

 private:
  void* symbol(const char* name) const;

  void* handle_;
};

}  // namespace ks
