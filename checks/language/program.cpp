#include "checks/language/program.hpp"

#include <fmt/format.h>

#include "checks/language/binder.hpp"
#include "parseval/formats/text.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

using StatementKind = Statement::Kind;
namespace fs = std::filesystem;

constexpr std::size_t most_files = 10'000;

Fault repeated(const Statement& again, const Statement& first, std::string_view what) {
  return {again.where, fmt::format("{} twice; the first is at {}", what, first.where.position())};
}

fs::path identity_of(const fs::path& path) {
  std::error_code ignored;  // A file that cannot be found is reported when it is read.
  return fs::weakly_canonical(path, ignored);
}

/// Of the text alone.
Closure closure_of(const References& references) {
  return {references.fault ? &*references.fault : nullptr, references.demands, references.costly};
}

}  // namespace

fs::path path_in(const Source& source, const std::string& written) { return source.folder / written; }

Setting parse_setting(const std::string& text) {
  const Source source(setting_source_name, text, {});
  try {
    const auto statements = parse_statements(source);
    if (statements.size() == 1 && statements.front().kind == StatementKind::value)
      return {statements.front().name, text};
  } catch (const Fault& fault) {
    throw Fault({}, fmt::format("{}\n{}", fault.headline(), fault.where.excerpt()));
  }
  throw Fault({}, fmt::format("--set takes NAME=EXPR, not {}", text));
}

Program::Program(const fs::path& path, const Vocabulary& builtins, const ProgramOptions& options)
    : builtins_(builtins) {
  try {
    if (!path.empty()) read(path, {});
    build(options);
  } catch (const Fault& fault) {
    fault_ = fault;
  }
}

Program::Program(Source source, const Vocabulary& builtins, const ProgramOptions& options)
    : builtins_(builtins) {
  sources_.push_back(std::move(source));
  try {
    build(options);
  } catch (const Fault& fault) {
    fault_ = fault;
  }
}

const Source& Program::read(const fs::path& path, Location wanted_at) {
  try {
    return sources_.emplace_back(path.lexically_normal().generic_string(),
                                 read_file(path, limits::case_file_bytes), path.parent_path());
  } catch (const Invalid& error) {
    throw Fault(wanted_at, fmt::format("cannot read {}: {}", path.generic_string(), error.what()));
  }
}

void Program::build(const ProgramOptions& options) {
  if (!sources_.empty()) {
    std::vector<fs::path> open_files{identity_of(sources_.front().name)};
    take_in(sources_.front(), open_files);
    refuse_repeats();
  }
  if (!options.expression.empty()) {
    const Source& source = sources_.emplace_back("expression", options.expression, fs::path());
    Statement& statement = statements_.emplace_back();
    statement.kind = StatementKind::show;
    statement.body = parse_expression(source);
    statement.where = statement.claim = statement.body->where;
    items_.push_back(&statement);
  }
  for (const Setting& setting : options.settings) {
    if (has(setting.name)) {
      replace(definitions_[slots_[setting.name]], add_setting(setting.text));
    } else {
      offered_[setting.name] = &setting;
    }
  }
  for (const std::string& name : options.parameters) {
    offered_[name] = nullptr;
    if (has(name)) definitions_[slots_[name]] = {Definition::Kind::parameter, name, nullptr, {}, {}, {}};
  }
  for (const Definition& definition : definitions_) {
    if (definition.family && definition.kind == Definition::Kind::value) fix_sizes(definition);
  }
  bind_all();
  offered_.clear();
  Users users(definitions_.size());
  for (std::size_t k = 0; k < definitions_.size(); ++k) {
    for (const std::size_t used : definitions_[k].references.definitions) users[used].push_back(k);
    if (definitions_[k].family) end_of_givens_ = k + 1;
  }
  find_circles(users);
  close_over(users);
}

void Program::take_in(const Source& source, std::vector<fs::path>& open_files) {
  for (Statement& parsed : parse_statements(source)) {
    Statement& statement = statements_.emplace_back(std::move(parsed));
    by_kind_.at(static_cast<std::size_t>(statement.kind)).push_back(&statement);
    if (statement.kind == StatementKind::include) {
      const fs::path path = path_in(source, statement.name);
      const fs::path identity = identity_of(path);
      if (std::count(open_files.begin(), open_files.end(), identity) != 0)
        throw Fault(statement.where, "this include closes a circle");
      if (sources_.size() >= most_files || open_files.size() >= limits::nesting) {
        throw Fault(statement.where, fmt::format("includes are past the limit of {} files, or of {} levels",
                                                 most_files, limits::nesting));
      }
      open_files.push_back(identity);
      take_in(read(path, statement.where), open_files);
      open_files.pop_back();
    } else if (statement.has_label()) {
      items_.push_back(&statement);
    } else if (statement.kind >= StatementKind::value && statement.kind <= StatementKind::given) {
      define(statement);
    }
  }
}

void Program::refuse_repeats() const {
  std::map<std::string, const Statement*> labels;
  for (const Statement* item : items_) {
    const auto [first, fresh] = labels.emplace(item->name, item);
    if (!fresh) throw repeated(*item, *first->second, "this label is used");
  }
  for (const StatementKind kind : {StatementKind::arithmetic, StatementKind::tolerance}) {
    const auto& all = statements_of(kind);
    if (all.size() > 1) throw repeated(*all[1], *all[0], fmt::format("the {} is set", keyword_of(kind)));
  }
}

void Program::define(Statement& statement) {
  const auto [slot, fresh] = slots_.emplace(statement.name, definitions_.size());
  Definition& definition = fresh ? definitions_.emplace_back() : definitions_[slot->second];
  const bool term = statement.kind == StatementKind::first_term || statement.kind == StatementKind::rule;
  if (!fresh && !(term && definition.kind == Definition::Kind::sequence)) {
    throw repeated(statement, *definition.statements().front(), statement.name + " is defined");
  }
  const Statement*& place = statement.kind == StatementKind::first_term
                                ? definition.first_terms[statement.offset]
                                : definition.main;
  if (place != nullptr)
    throw repeated(statement, *place,
                   (statement.kind == StatementKind::rule ? "a rule for " : "this term of ") +
                       statement.name + " is defined");
  place = &statement;
  definition.name = statement.name;
  if (term) definition.kind = Definition::Kind::sequence;
  if (statement.kind == StatementKind::function) definition.kind = Definition::Kind::function;
  if (statement.kind == StatementKind::given) {
    definition.kind = Definition::Kind::given;
    definition.family = family_of(statement);
  }
}

Statement& Program::add_setting(const std::string& text) {
  return statements_.emplace_back(
      std::move(parse_statements(sources_.emplace_back(setting_source_name, text, fs::path())).front()));
}

void Program::replace(Definition& definition, Statement& statement) {
  definition.kind = Definition::Kind::value;
  definition.main = &statement;
  definition.first_terms.clear();
}

/// A matrix set for a given fixes the sizes that its family names.
void Program::fix_sizes(const Definition& definition) {
  const Family& family = *definition.family;
  for (const auto& [size, measure] :
       {std::pair(family.rows, "rows"), std::pair(family.cols, "cols"), std::pair(family.rank, "rank")}) {
    if (size == nullptr || size->kind != Expr::Kind::name || !has(size->name)) continue;
    Definition& given = definitions_[slots_[size->name]];
    if (given.kind != Definition::Kind::given || given.family->kind != Family::Kind::range) continue;
    replace(given, add_setting(fmt::format("{} = {}({})", given.name, measure, definition.name)));
  }
}

std::optional<std::size_t> Program::slot_of(const std::string& name) {
  if (const auto known = slots_.find(name); known != slots_.end()) return known->second;
  const auto offer = offered_.find(name);
  if (offer == offered_.end()) return std::nullopt;
  Definition& definition =
      definitions_.emplace_back(Definition{Definition::Kind::parameter, name, nullptr, {}, {}, {}});
  if (offer->second != nullptr) replace(definition, add_setting(offer->second->text));
  return slots_[name] = definitions_.size() - 1;
}

void Program::bind_all() {
  const Names names{[this](const std::string& name) { return slot_of(name); }, slots_, definitions_,
                    builtins_};
  while (references_.size() < statements_.size()) {  // Binding may append statements.
    Statement& statement = statements_[references_.size()];
    References references = bind_names(statement, names);
    references_.emplace(&statement, std::move(references));
  }
  for (Definition& definition : definitions_) {
    References& all = definition.references;
    for (const Statement* statement : definition.statements()) {
      const References& part = references_[statement];
      all.definitions.insert(all.definitions.end(), part.definitions.begin(), part.definitions.end());
      all.paths.insert(all.paths.end(), part.paths.begin(), part.paths.end());
      all.costly = all.costly || part.costly;
      all.demands.include(part.demands);
      if (!all.fault) all.fault = part.fault;
    }
  }
}

/// Peels off the values whose parts are all known; what remains lies on or behind a circle. A circle
/// through a function or a sequence may be a recursion that ends, so it is left to evaluation.
void Program::find_circles(const Users& users) {
  const auto is_plain = [&](std::size_t k) {
    return definitions_[k].kind == Definition::Kind::value || definitions_[k].kind == Definition::Kind::given;
  };
  std::vector<std::size_t> waiting(definitions_.size());
  std::vector<std::size_t> ready;
  for (std::size_t k = 0; k < definitions_.size(); ++k) {
    waiting[k] = is_plain(k) ? definitions_[k].references.definitions.size() : 0;
    if (waiting[k] == 0) ready.push_back(k);
  }
  while (!ready.empty()) {
    const std::size_t known = ready.back();
    ready.pop_back();
    for (const std::size_t user : users[known]) {
      if (waiting[user] > 0 && --waiting[user] == 0) ready.push_back(user);
    }
  }
  const auto is_stuck = [&](std::size_t k) { return waiting[k] > 0; };
  const auto next = [&](std::size_t k) {
    return *std::find_if(definitions_[k].references.definitions.begin(),
                         definitions_[k].references.definitions.end(), is_stuck);
  };
  std::vector<std::size_t> walk(definitions_.size(), definitions_.size());
  for (std::size_t start = 0; start < definitions_.size(); ++start) {
    if (!is_stuck(start)) continue;
    std::size_t at = start;
    for (; walk[at] == definitions_.size(); at = next(at)) walk[at] = start;
    if (walk[at] != start) continue;
    std::string circle = definitions_[at].name;
    for (std::size_t k = next(at); k != at && circle.size() < 200; k = next(k))
      circle += " → " + definitions_[k].name;
    definitions_[at].references.fault =
        Fault(definitions_[at].main->where,
              fmt::format("these definitions form a circle: {} → {}", circle, definitions_[at].name));
  }
}

/// A closure can grow only a few times, so this takes linear time.
void Program::close_over(const Users& users) {
  std::vector<std::size_t> grown;
  for (Definition& definition : definitions_) {
    definition.closure = closure_of(definition.references);
    definition.closure.family = definition.family.has_value();
    definition.closure.given = definition.kind == Definition::Kind::given;
    grown.push_back(grown.size());
  }
  while (!grown.empty()) {
    const std::size_t used = grown.back();
    grown.pop_back();
    for (const std::size_t user : users[used]) {
      if (definitions_[user].closure.include(definitions_[used].closure)) grown.push_back(user);
    }
  }
}

std::vector<const Expr*> Program::calls_on_files() const {
  std::vector<const Expr*> found;
  for (const Statement& statement : statements_) {
    const auto bound = references_.find(&statement);
    if (bound != references_.end())
      found.insert(found.end(), bound->second.paths.begin(), bound->second.paths.end());
  }
  return found;
}

void Program::gather(const References& references, std::vector<bool>& seen, Dependencies& found) const {
  for (std::vector<const References*> open{&references}; !open.empty();) {
    const References& next = *open.back();
    open.pop_back();
    if (!found.fault) found.fault = next.fault;
    found.demands.include(next.demands);
    found.paths.insert(found.paths.end(), next.paths.begin(), next.paths.end());
    for (const std::size_t slot : next.definitions) {
      if (seen[slot]) continue;
      seen[slot] = true;
      found.definitions.push_back(slot);
      open.push_back(&definitions_[slot].references);
    }
  }
}

Dependencies Program::dependencies(const Statement& statement) const {
  Dependencies found;
  const References& own = references(statement);
  Closure closure = closure_of(own);
  for (const std::size_t slot : own.definitions) closure.include(definitions_[slot].closure);
  if (!closure.family && statement.kind != StatementKind::prove) {
    if (closure.fault != nullptr) found.fault = *closure.fault;
    found.demands = closure.demands;
    return found;
  }
  std::vector<bool> seen(definitions_.size());
  gather(own, seen, found);
  // A value set for a given is checked against its family, whose sizes may be givens still.
  for (std::size_t k = 0; k < found.definitions.size(); ++k) {
    const Definition& definition = definitions_[found.definitions[k]];
    if (definition.is_set_matrix()) gather(references_.at(definition.family->statement), seen, found);
  }
  if (std::any_of(found.definitions.begin(), found.definitions.end(),
                  [&](std::size_t k) { return definitions_[k].family.has_value(); })) {
    found.assumptions = statements_of(StatementKind::assume);
    for (const Statement* assumption : found.assumptions) gather(references_.at(assumption), seen, found);
  }
  std::sort(found.definitions.begin(), found.definitions.end());

  std::multimap<std::size_t, std::size_t>
      by_reach;  // A family reaches fewer definitions than one that depends on it.
  for (const std::size_t slot : found.definitions) {
    if (definitions_[slot].kind != Definition::Kind::given) continue;
    Dependencies below;
    std::vector<bool> seen_below(definitions_.size());
    gather(definitions_[slot].references, seen_below, below);
    by_reach.emplace(below.definitions.size(), slot);
  }
  for (const auto& entry : by_reach) found.givens.push_back(entry.second);
  return found;
}

std::vector<Fault> Program::stray_faults() const {
  Dependencies used;
  std::vector<bool> seen(definitions_.size());
  std::vector<Fault> faults;
  for (const Statement* item : items_) gather(references_.at(item), seen, used);
  for (const Statement* assumption : statements_of(StatementKind::assume)) {
    if (const auto& fault = references_.at(assumption).fault) faults.push_back(*fault);
  }
  for (std::size_t k = 0; k < definitions_.size(); ++k) {
    if (const auto& fault = definitions_[k].references.fault; fault && !seen[k]) faults.push_back(*fault);
  }
  return faults;
}

}  // namespace parseval
