// matio brings HDF5 and some thirty libraries more, and libzip brings OpenSSL. To link them would more than
// double the time that every run takes to start, so each is loaded for the first file that needs it.
#pragma once

#include <dlfcn.h>

#include "parseval/numbers/outcome.hpp"

namespace parseval {

inline void* function_in(const char* library, const char* name) {
  void* const handle = dlopen(library, RTLD_LAZY);
  void* const function = handle != nullptr ? dlsym(handle, name) : nullptr;
  if (function == nullptr)
    throw Invalid(std::string("this format needs ") + library + ", which cannot be loaded");
  return function;
}

}  // namespace parseval

/// The function of this name, with the type that its header declares. Each use looks it up once.
#define PARSEVAL_LATE(library, name)                                  \
  [] {                                                                \
    static void* const found = parseval::function_in(library, #name); \
    return reinterpret_cast<decltype(&(name))>(found);                \
  }()
