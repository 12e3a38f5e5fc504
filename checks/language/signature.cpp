#include "checks/language/signature.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "parseval/formats/text.hpp"

namespace parseval {
namespace {

constexpr std::string_view any_more = "…";

std::vector<std::string_view> split_list(std::string_view list) {
  std::vector<std::string_view> items;
  while (!list.empty()) {
    const std::size_t comma = std::min(list.find(','), list.size());
    items.push_back(trimmed(list.substr(0, comma)));
    list.remove_prefix(std::min(comma + 1, list.size()));
  }
  return items;
}

bool is_optional(std::string_view argument) { return argument.ends_with('?'); }
std::string_view without_mark(std::string_view keyword) { return keyword.substr(0, keyword.find('?')); }

}  // namespace

Signature::Signature(std::string_view signature, std::string_view summary, std::string_view example)
    : name(signature.substr(0, signature.find('('))),
      summary(summary),
      example(example),
      constant_(name == signature) {
  if (constant_) return;
  const std::string_view inside = signature.substr(name.size() + 1, signature.size() - name.size() - 2);
  const std::size_t semicolon = inside.find(';');
  positional_ = split_list(inside.substr(0, semicolon));
  if (semicolon != std::string_view::npos) keywords_ = split_list(inside.substr(semicolon + 1));
}

std::string Signature::usage() const {
  if (constant_) return std::string(name);
  std::vector<std::string> parts;
  for (const std::string_view argument : positional_)
    parts.push_back(is_optional(argument) ? fmt::format("[{}]", without_mark(argument))
                                          : std::string(argument));
  for (const std::string_view keyword : keywords_) {
    const std::string part = fmt::format("{} = …", keyword == any_more ? "name" : without_mark(keyword));
    parts.push_back(is_optional(keyword) || keyword == any_more ? "[" + part + "]" : part);
  }
  return fmt::format("{}({})", name, fmt::join(parts, ", "));
}

std::optional<std::string> Signature::complaint_about(const Expr& use) const {
  if (constant_ != (use.kind == Expr::Kind::name)) {
    return constant_ ? fmt::format("{} is not a function{}", name, name == "I" ? "; write eye(n)" : "")
                     : "call it as " + usage();
  }
  const auto& given = use.keywords;
  const auto named =
      std::find_if(given.begin(), given.end(), [](const std::string& keyword) { return !keyword.empty(); });
  const auto count = static_cast<std::size_t>(named - given.begin());
  const bool open_ended = !positional_.empty() && positional_.back() == any_more;
  const auto least = positional_.size() -
                     (open_ended ? 1 : std::count_if(positional_.begin(), positional_.end(), is_optional));
  if (count < least || (!open_ended && count > positional_.size())) return "call it as " + usage();

  std::vector<std::string_view> known;
  for (const std::string_view keyword : keywords_) known.push_back(without_mark(keyword));
  for (auto keyword = named; keyword != given.end(); ++keyword) {
    if (keyword->empty()) return "arguments without a name come first: " + usage();
    if (std::count(named, keyword, *keyword) != 0) return fmt::format("{} is given twice", *keyword);
    if (std::count(known.begin(), known.end(), *keyword) + std::count(known.begin(), known.end(), any_more) ==
        0) {
      return fmt::format("{} takes no {}{}", usage(), *keyword, did_you_mean(*keyword, known));
    }
  }
  for (const std::string_view keyword : keywords_) {
    if (!is_optional(keyword) && keyword != any_more && std::count(named, given.end(), keyword) == 0) {
      return fmt::format("{} is missing: {}", keyword, usage());
    }
  }
  return std::nullopt;
}

std::optional<std::size_t> find_builtin(const Vocabulary& vocabulary, std::string_view name) {
  const auto found = std::find_if(vocabulary.begin(), vocabulary.end(),
                                  [&](const Signature* builtin) { return builtin->name == name; });
  return found == vocabulary.end() ? std::nullopt : std::optional<std::size_t>(found - vocabulary.begin());
}

}  // namespace parseval
