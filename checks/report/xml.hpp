// A short way to build XML and HTML. pugixml escapes every text and attribute.
#pragma once

#include <pugixml.hpp>
#include <sstream>
#include <string>

namespace parseval {

using Node = pugi::xml_node;
using Attributes = std::initializer_list<std::pair<const char*, std::string>>;

inline Node add(Node parent, const char* tag, Attributes attributes = {}, const std::string& text = "") {
  Node node = parent.append_child(tag);
  for (const auto& [name, value] : attributes) node.append_attribute(name) = value.c_str();
  if (!text.empty()) node.text() = text.c_str();
  return node;
}

inline void add_text(Node parent, const std::string& text) {
  parent.append_child(pugi::node_pcdata).set_value(text.c_str());
}

inline std::string markup_of(const pugi::xml_document& document, unsigned flags = pugi::format_default) {
  std::ostringstream stream;
  document.save(stream, "", flags);
  return stream.str();
}

}  // namespace parseval
