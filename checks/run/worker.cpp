#include "checks/run/worker.hpp"

#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>

#include "checks/report/json.hpp"

namespace parseval {
namespace {

constexpr int exit_out_of_memory = 86;

void require_success(bool success) {
  if (!success) throw std::system_error(errno, std::generic_category(), "cannot start a worker");
}

[[noreturn]] void work(const std::deque<Unit>& units, const Plan& plan, const JudgeOptions& options,
                       int descriptor) {
  try {
    std::FILE* const pipe = fdopen(descriptor, "w");
    const auto send = [&](const ItemResult& result) {
      const std::string line = encode(result);
      if (std::fwrite(line.data(), 1, line.size(), pipe) != line.size() || std::fflush(pipe) != 0) _exit(1);
    };
    std::optional<Judge> judge;
    for (const Unit& unit : units) {
      // A new one, so that no result depends on which units share a process.
      judge.emplace(*plan.programs[unit.case_index], options);
      for (const std::size_t item : unit.items) {
        activity().step = activity().bits = 0;
        send(judge->decide(*plan.items[unit.case_index][item], send));
      }
    }
    _exit(0);  // Freeing every number would only take time.
  } catch (const std::bad_alloc&) {
    _exit(exit_out_of_memory);
  } catch (const std::exception& error) {
    fmt::print(stderr, "parseval: internal error: {}\n", error.what());
    _exit(1);
  }
}

}  // namespace

Worker::Worker(std::deque<Unit> units_to_do, const Plan& plan, const JudgeOptions& options,
               const ResourceLimits& limits)
    : units(std::move(units_to_do)) {
  void* const shared =
      mmap(nullptr, sizeof(Activity), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  require_success(shared != MAP_FAILED);  // NOLINT(performance-no-int-to-ptr)
  activity_ = new (shared) Activity;
  std::array<int, 2> ends{};
  require_success(pipe(ends.data()) == 0);
  const pid_t parent = getpid();
  process_ = fork();
  require_success(process_ >= 0);
  if (process_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(1);
    std::signal(SIGINT, SIG_IGN);  // Ctrl-C reaches the whole group, and the parent acts on it.
    std::signal(SIGTERM, SIG_DFL);
    close(ends[0]);
    use_activity(*activity_);
    prepare_to_compute(limits, [] { _exit(exit_out_of_memory); });
    work(units, plan, options, ends[1]);
  }
  close(ends[1]);
  descriptor_ = ends[0];
}

Worker::~Worker() {
  if (process_ > 0) {
    kill(process_, SIGKILL);
    waitpid(process_, nullptr, 0);
  }
  close(descriptor_);
  munmap(activity_, sizeof(Activity));
}

void Worker::drop_item() {
  units.front().items.pop_front();
  if (units.front().items.empty()) units.pop_front();
}

double Worker::seconds_on_item() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - item_started_).count();
}

bool Worker::receive(const std::function<void(ItemResult)>& deliver) {
  std::array<char, 1 << 16> buffer;
  const ssize_t count = read(descriptor_, buffer.data(), buffer.size());
  if (count < 0 && errno == EINTR) return true;
  if (count <= 0) {
    waitpid(std::exchange(process_, -1), &status_, 0);
    return false;
  }
  std::string_view fresh(buffer.data(), count);
  for (std::size_t end = 0; (end = fresh.find('\n')) != std::string_view::npos;
       fresh.remove_prefix(end + 1)) {
    so_far = decode(std::exchange(unread_, "").append(fresh.substr(0, end)));
    if (so_far->is_pending()) continue;
    so_far->seconds = seconds_on_item();
    deliver(*std::exchange(so_far, std::nullopt));
    drop_item();
    first_ = false;
    item_started_ = std::chrono::steady_clock::now();
  }
  unread_.append(fresh);
  return true;
}

bool Worker::ran_out_of_memory() const {
  return WIFEXITED(status_) && WEXITSTATUS(status_) == exit_out_of_memory;
}

std::string Worker::cause_of_death() const {
  return WIFSIGNALED(status_) ? fmt::format("signal {}, {}", WTERMSIG(status_), strsignal(WTERMSIG(status_)))
                              : fmt::format("exit status {}", WEXITSTATUS(status_));
}

}  // namespace parseval
