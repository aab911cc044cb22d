// A route or an order of areas as one cell of a table.
#pragma once

#include <string>

namespace wieven {

/// Joins ids with spaces. One that could be misread is quoted, as in CSV.
inline void add_word(std::string& text, const std::string& word) {
  if (!text.empty()) text += ' ';
  if (!word.empty() && word.find_first_of(" \"\r\n") == std::string::npos) {
    text += word;
    return;
  }
  text += '"';
  for (const char letter : word) text.append(letter == '"' ? 2 : 1, letter);
  text += '"';
}

}  // namespace wieven
