// A case file with its includes read and every name bound.
#pragma once

#include <array>
#include <deque>
#include <map>

#include "checks/language/definition.hpp"
#include "checks/language/signature.hpp"

namespace parseval {

/// All that a statement depends on, through any number of definitions. The lists may be as long as the file,
/// so they are filled only where they are used: for a proof, and where a family is among the definitions.
struct Dependencies {
  std::vector<std::size_t> definitions;  ///< In the order of the file.
  std::vector<std::size_t> givens;       ///< Each after those that its family depends on.
  std::vector<const Statement*> assumptions;
  std::vector<const Expr*> paths;
  std::optional<Fault> fault;
  Demands demands;
};

/// --set NAME=EXPR
struct Setting {
  std::string name;
  std::string text;  ///< "NAME=EXPR"
};
/// What stands for a file's name in the position of a setting.
constexpr const char* setting_source_name = "--set";
/// Throws Fault unless the text defines one value.
Setting parse_setting(const std::string& text);

struct ProgramOptions {
  std::vector<Setting> settings{};
  std::vector<std::string> parameters{};  ///< The names that run() sets.
  std::string expression{};               ///< For eval: becomes a last `show`.
};

class Program {
 public:
  /// Never throws: a mistake that spoils the whole file is in fault(). An empty path is an empty file.
  Program(const std::filesystem::path& path, const Vocabulary& builtins, const ProgramOptions& options);
  Program(Source source, const Vocabulary& builtins, const ProgramOptions& options);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  const std::optional<Fault>& fault() const { return fault_; }
  /// Mistakes in definitions that no claim uses, which would otherwise go unseen.
  std::vector<Fault> stray_faults() const;

  const Vocabulary& builtins() const { return builtins_; }
  const std::deque<Source>& sources() const { return sources_; }
  const std::deque<Definition>& definitions() const { return definitions_; }
  /// Whether the file defines or uses this name.
  bool has(const std::string& name) const { return slots_.contains(name); }
  /// In the order of the file.
  const std::vector<const Statement*>& statements_of(Statement::Kind kind) const {
    return by_kind_.at(static_cast<std::size_t>(kind));
  }
  /// Claims, shows and plots.
  const std::vector<const Statement*>& items() const { return items_; }
  /// Every call of load() and run(), in the order of the file.
  std::vector<const Expr*> calls_on_files() const;
  const References& references(const Statement& statement) const { return references_.at(&statement); }
  Dependencies dependencies(const Statement& statement) const;
  /// One past the slot of the last given, even if --set has made it a value.
  std::size_t end_of_givens() const { return end_of_givens_; }

 private:
  void build(const ProgramOptions& options);
  const Source& read(const std::filesystem::path& path, Location wanted_at);
  void take_in(const Source& source, std::vector<std::filesystem::path>& open_files);
  void refuse_repeats() const;
  void define(Statement& statement);
  Statement& add_setting(const std::string& text);
  static void replace(Definition& definition, Statement& statement);
  void fix_sizes(const Definition& definition);
  std::optional<std::size_t> slot_of(const std::string& name);
  void bind_all();
  using Users = std::vector<std::vector<std::size_t>>;
  void find_circles(const Users& users);
  void close_over(const Users& users);
  void gather(const References& references, std::vector<bool>& seen, Dependencies& found) const;

  const Vocabulary& builtins_;
  std::deque<Source> sources_;
  std::deque<Statement> statements_;
  std::deque<Definition> definitions_;
  std::map<std::string, std::size_t> slots_;
  /// Names set from outside that the file does not define. They become definitions once they are used.
  std::map<std::string, const Setting*> offered_;
  std::map<const Statement*, References> references_;
  std::array<std::vector<const Statement*>, static_cast<std::size_t>(Statement::Kind::plot) + 1> by_kind_;
  std::vector<const Statement*> items_;
  std::size_t end_of_givens_ = 0;
  std::optional<Fault> fault_;
};

/// The file that a text in load(), run() or include names.
std::filesystem::path path_in(const Source& source, const std::string& written);

}  // namespace parseval
