// One claim, show or plot in the HTML page.
#pragma once

#include "checks/report/grades.hpp"
#include "checks/report/outline.hpp"
#include "checks/report/xml.hpp"

namespace parseval {

void add_badge(Node parent, Verdict verdict, std::string_view text, std::string_view strength = "");
void add_badge(Node parent, const Finding& finding);

std::string listing_id(const CaseResult& result, std::size_t listing, std::optional<std::size_t> line = {});
/// As a link, if the page quotes the place.
void add_citation(Node parent, const CaseResult& result, const Citation& citation);

/// The statement, the findings and the definitions, without figures.
void add_explanation(Node parent, const Entry& entry);

/// A row of its case's table, which opens to all that is known of it.
void add_row(Node table, const Entry& entry, const GradeColumns& columns);

}  // namespace parseval
