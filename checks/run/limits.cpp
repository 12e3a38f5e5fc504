#include "checks/run/limits.hpp"

#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdlib>
#include <new>

#include "parseval/numbers/integer.hpp"
#include "parseval/runtime/retention.hpp"

namespace parseval {
namespace {

#if defined(PARSEVAL_SANITIZED)
constexpr bool sanitized = true;  // The sanitizers reserve terabytes.
#else
constexpr bool sanitized = false;
#endif

constexpr std::size_t stack_bytes = std::size_t{64} << 20;

void* checked(void* memory, std::size_t size) {
  if (memory != nullptr || size == 0) return memory;
  if (const std::new_handler out_of_memory = std::get_new_handler()) out_of_memory();
  std::abort();  // As GMP itself would; an exception must not pass through it.
}

void* allocate(std::size_t size) { return checked(std::malloc(size), size); }
void* allocate_zeros(std::size_t count, std::size_t size) {
  return checked(std::calloc(count, size), count * size);
}
void* resize(void* memory, std::size_t size) { return checked(std::realloc(memory, size), size); }

void set_soft_limit(int resource, rlim_t value) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(value, limit.rlim_max);
  setrlimit(resource, &limit);
}

}  // namespace

int available_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof(cores), &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void reserve_stacks() {
  rlimit own{};
  getrlimit(RLIMIT_STACK, &own);
  own.rlim_cur = std::clamp<rlim_t>(stack_bytes, own.rlim_cur, own.rlim_max);
  setrlimit(RLIMIT_STACK, &own);
  pthread_attr_t others;
  pthread_attr_init(&others);
  pthread_attr_setstacksize(&others, stack_bytes);
  pthread_setattr_default_np(&others);
  pthread_attr_destroy(&others);
}

void check_allocations() {
  mpfr_mp_memory_cleanup();  // MPFR caches GMP's functions, and numbers made with them.
  mp_set_memory_functions(
      allocate, [](void* memory, std::size_t, std::size_t size) { return resize(memory, size); },
      [](void* memory, std::size_t) { std::free(memory); });
  __flint_set_memory_functions(allocate, allocate_zeros, resize, std::free);
}

void prepare_to_compute(const ResourceLimits& allowed, void (*out_of_memory)()) {
  std::set_new_handler(out_of_memory);

  // A solver frees and allocates whole vectors at every step. Handing them back to the system each
  // time would cost more than the arithmetic.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, 1 << 30);
  mallopt(M_TOP_PAD, 1 << 20);

  set_spare_memory((allowed.memory_mib << 20) / 4);
  set_soft_limit(RLIMIT_CORE, 0);
  reserve_stacks();
  // The stacks of threads count as data, though they stay almost untouched.
  if (!sanitized)
    set_soft_limit(RLIMIT_DATA,
                   (static_cast<rlim_t>(allowed.memory_mib) << 20) + (allowed.jobs - 1) * stack_bytes);
}

}  // namespace parseval
