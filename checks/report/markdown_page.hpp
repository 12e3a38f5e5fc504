// The Markdown page of one case, and the parts of it that the index repeats.
#pragma once

#include "checks/report/outline.hpp"

namespace parseval {

std::string markdown_page(const Chapter& chapter);

/// The place of an entry in its page, from the #.
std::string markdown_fragment(const Entry& entry);
/// `page` is the way to the case's page, and is empty on that page.
std::string markdown_citation(const Citation& citation, const std::string& page);
/// The statement, the findings and the definitions, without figures. `to_root` leads to the report's folder.
std::string markdown_explanation(const Entry& entry, const std::string& to_root);

/// Bold unless it is a pass.
std::string markdown_grade(Verdict verdict, std::string_view grade);

}  // namespace parseval
