#include "checks/run/supervisor.hpp"

#include <fmt/format.h>
#include <poll.h>

#include <csignal>
#include <list>

#include "checks/run/worker.hpp"

namespace parseval {
namespace {

volatile std::sig_atomic_t interruption = 0;

/// "step 12, numbers of 3100000 bits"
std::string state_of(const Activity& activity) {
  std::string text = activity.step > 0 ? fmt::format("step {}", activity.step.load()) : "";
  if (activity.bits > 0)
    text += fmt::format("{}numbers of {} bits", text.empty() ? "" : ", ", activity.bits.load());
  return text;
}

Finding ending(Verdict verdict, std::string summary) {
  Finding finding;
  finding.verdict = verdict;
  finding.summary = std::move(summary);
  return finding;
}

/// `end` takes the place of the verdicts that have not come. One that is known stands without its
/// explanation.
void conclude(ItemResult& item, const Finding& end) {
  if (item.findings.empty()) item.findings.push_back(end);
  for (Finding& finding : item.findings) {
    const auto pending = std::exchange(finding.pending, std::nullopt);
    if (pending == Finding::Pending::explanation)
      finding.details.push_back("there is no more detail: " + end.summary);
    if (pending == Finding::Pending::verdict) finding.arithmetic = std::exchange(finding, end).arithmetic;
  }
  item.cut_short = true;
  item.sum_up();
}

class Supervisor {
 public:
  Supervisor(Plan& plan, const JudgeOptions& options, const ResourceLimits& limits, Terminal& terminal)
      : plan_(plan), options_(options), limits_(limits), terminal_(terminal) {}

  void run() {
    while (interruption == 0 && (!plan_.units.empty() || !workers_.empty())) {
      start_workers();
      wait_for_news();
      print_ready();
    }
    const Finding interrupted = ending(Verdict::undecided, "interrupted");
    for (const Worker& worker : workers_) cut_short(worker, interrupted);
    workers_.clear();
    for (CaseResult& result : plan_.results) {
      for (ItemResult& item : result.items) {
        if (item.findings.empty()) conclude(item, interrupted);
      }
    }
    print_ready();
  }

 private:
  void cut_short(const Worker& worker, const Finding& end) {
    ItemResult& item = item_under_way(worker);
    if (worker.so_far) item = *worker.so_far;
    item.seconds = worker.seconds_on_item();
    conclude(item, end);
  }

  ItemResult& item_under_way(const Worker& worker) {
    return plan_.results[worker.case_index()].items[worker.item_index()];
  }

  void start_workers() {
    auto& waiting = plan_.units;
    while (!waiting.empty() && static_cast<int>(workers_.size()) < limits_.jobs) {
      // To start a process takes the longer the larger the plan is, so each takes a share of what waits.
      constexpr Index shares_of_a_core = 24;
      const auto end = waiting.begin() + 1 + std::ssize(waiting) / (shares_of_a_core * limits_.jobs + 1);
      workers_.emplace_back(std::deque(std::move_iterator(waiting.begin()), std::move_iterator(end)), plan_,
                            options_, limits_);
      waiting.erase(waiting.begin(), end);
    }
    // Cores with no unit of their own help inside the running ones.
    for (const Worker& worker : workers_)
      worker.activity().threads = limits_.jobs / static_cast<int>(workers_.size());
  }

  /// One that is cheaper than exact numbers and can decide the claim, with a comma; or nothing.
  std::string other_arithmetic_for(const Worker& worker) {
    const Program& program = *plan_.programs[worker.case_index()];
    const Statement& item = *plan_.items[worker.case_index()][worker.item_index()];
    if (!item.is_claim() || item.kind == Statement::Kind::prove) return "";
    const auto is_known = [](const Finding& finding) { return !finding.pending; };
    const auto done = worker.so_far ? std::count_if(worker.so_far->findings.begin(),
                                                    worker.so_far->findings.end(), is_known)
                                    : 0;
    if (arithmetics_of(program, options_).at(done).arithmetic != &exact_arithmetic()) return "";
    const Demands demands = program.dependencies(item).demands;
    if (demands.suit_a_prime()) return "arithmetic modular, whose numbers do not grow, ";
    if (demands.inequations || item.kind == Statement::Kind::refute) return "";
    return "arithmetic float(BITS), which allows a tolerance and is no proof, ";
  }

  void hit_limit(const Worker& worker, std::string_view limit) {
    const std::string state = state_of(worker.activity());
    Finding finding = ending(Verdict::undecided, fmt::format("stopped at the limit of {}", limit));
    if (!state.empty()) finding.details.push_back("it had reached " + state);
    finding.details.push_back("try " + other_arithmetic_for(worker) +
                              "fewer steps (steps = m), a smaller system or a higher limit");
    cut_short(worker, finding);
  }

  /// Returns whether the worker is done with. Its remaining items go to a new one.
  bool attend_to(Worker& worker, bool has_news) {
    const bool alive =
        !has_news || worker.receive([&](ItemResult result) { item_under_way(worker) = std::move(result); });
    if (worker.units.empty()) return true;
    if (alive && worker.seconds_on_item() < limits_.seconds) return false;
    // What earlier items left in memory is not this one's fault, so it gets a fresh start.
    const bool try_again = !alive && worker.ran_out_of_memory() && !worker.on_first_item();
    if (alive) {
      hit_limit(worker, fmt::format("{:g} seconds (--timeout)", limits_.seconds));
    } else if (!worker.ran_out_of_memory()) {
      Finding death = ending(Verdict::error, "its worker died");
      death.problem = Problem{item_under_way(worker).position,
                              "the worker for this claim died: " + worker.cause_of_death(), ""};
      cut_short(worker, death);
    } else if (!try_again) {
      hit_limit(worker, fmt::format("{} MiB of memory (--memory)", limits_.memory_mib));
    }
    if (!try_again) worker.drop_item();
    std::move(worker.units.rbegin(), worker.units.rend(), std::front_inserter(plan_.units));
    return true;
  }

  void wait_for_news() {
    std::vector<pollfd> pipes;
    for (const Worker& worker : workers_) pipes.push_back({worker.descriptor(), POLLIN, 0});
    constexpr int tick_milliseconds = 100;
    if (poll(pipes.data(), pipes.size(), tick_milliseconds) < 0) return;
    auto pipe = pipes.begin();
    workers_.remove_if([&](Worker& worker) { return attend_to(worker, (pipe++)->revents != 0); });
    if (workers_.empty() || workers_.front().seconds_on_item() < 1) return;
    const Worker& oldest = workers_.front();
    const std::string state = state_of(oldest.activity());
    terminal_.progress(fmt::format("{:.0f} s{}{}: {}: {}", oldest.seconds_on_item(),
                                   state.empty() ? "" : ", ", state, plan_.results[oldest.case_index()].path,
                                   item_under_way(oldest).label));
  }

  void print_ready() {
    for (; next_case_ < plan_.results.size(); ++next_case_, next_item_ = 0, heading_printed_ = false) {
      const CaseResult& result = plan_.results[next_case_];
      if (result.items.empty() && result.problems.empty()) continue;
      if (!std::exchange(heading_printed_, true)) terminal_.begin_case(result);
      for (; next_item_ < result.items.size(); ++next_item_) {
        const ItemResult& item = result.items[next_item_];
        if (item.findings.empty()) return;
        terminal_.item(item);
      }
    }
  }

  Plan& plan_;
  const JudgeOptions& options_;
  const ResourceLimits& limits_;
  Terminal& terminal_;
  std::list<Worker> workers_;
  std::size_t next_case_ = 0;
  std::size_t next_item_ = 0;
  bool heading_printed_ = false;
};

}  // namespace

int supervise(Plan& plan, const JudgeOptions& options, const ResourceLimits& limits, Terminal& terminal) {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int number) { interruption = number; });
  Supervisor(plan, options, limits, terminal).run();
  return interruption;
}

}  // namespace parseval
