// What the commands share: their output, and the limits of those that compute in their own process.
#include <fmt/format.h>
#include <sys/time.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "checks/cli/commands.hpp"
#include "checks/report/staged.hpp"
#include "parseval/runtime/activity.hpp"

namespace parseval {
namespace {

std::string_view ending_of_message;

/// Safe in a signal handler.
[[noreturn]] void give_up(std::string_view limit) {
  for (const std::string_view part :
       {{"undecided: stopped at the limit of "}, limit, ending_of_message, {"\n"}}) {
    if (write(STDERR_FILENO, part.data(), part.size()) < 0) _exit(exit_code::error);
  }
  _exit(exit_code::undecided);
}

}  // namespace

void apply_to_this_process(const ResourceLimits& limits, const char* advice) {
  ending_of_message = advice;
  prepare_to_compute(limits, [] { give_up("memory (--memory)"); });
  activity().threads = limits.jobs;
  std::signal(SIGALRM, [](int) { give_up("time (--timeout)"); });
  const auto microseconds = std::max<std::int64_t>(1, static_cast<std::int64_t>(limits.seconds * 1e6));
  const itimerval timer{{}, {microseconds / 1'000'000, microseconds % 1'000'000}};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

void write_output(std::string_view text) {
  errno = 0;
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
  if (std::ferror(stdout) == 0) return;
  const std::string reason = errno != 0 ? fmt::format(": {}", std::strerror(errno)) : "";
  std::clearerr(stdout);
  throw std::runtime_error("cannot write to standard output" + reason);
}

void write_report(const std::string& path, const std::string& content,
                  bool (*is_report)(const std::string&)) {
  path == "-" ? write_output(content) : write_report_file(path, content, is_report);
}

}  // namespace parseval
