// What the HTML page opens on.
#pragma once

#include "checks/report/outline.hpp"
#include "checks/report/xml.hpp"

namespace parseval {

/// With links to what did not pass.
void add_tally(Node parent, const Tally& tally);

/// What did not pass, the headlines, the contents and the legend.
void add_overview(Node parent, const Outline& outline);

}  // namespace parseval
