#include "read/cells.hpp"

#include <csv.h>

namespace xieta {

// Nearly every row of a log has no quotes, and needs no copy: that halves the time to read one.
Cells::Quotes Cells::split(std::string_view record, char separator) {
  cells_.clear();
  const char* begin = record.data();
  const auto end_cell = [&](const char* end) {
    const auto is_space = [](char c) { return c == ' ' || c == '\t'; };
    while (begin < end && is_space(*begin)) ++begin;
    while (begin < end && is_space(end[-1])) --end;
    cells_.emplace_back(begin, end - begin);
  };
  for (const char& c : record) {
    if (c == '"') return split_quoted(record, separator);
    if (c != separator) continue;
    end_cell(&c);
    begin = &c + 1;
  }
  end_cell(record.data() + record.size());
  return Quotes::sound;
}

Cells::Quotes Cells::split_quoted(std::string_view record, char separator) {
  cells_.clear();
  unquoted_.clear();
  unquoted_.reserve(record.size());  // so that it never moves
  const auto on_cell = [](void* data, std::size_t size, void* cells) {
    auto& self = *static_cast<Cells*>(cells);
    self.cells_.emplace_back(self.unquoted_.data() + self.unquoted_.size(), size);
    self.unquoted_.append(static_cast<const char*>(data), size);
  };
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
  csv_set_delim(&parser, separator);
  Quotes quotes = Quotes::stray;
  if (csv_parse(&parser, record.data(), record.size(), on_cell, nullptr, this) == record.size()) {
    quotes = csv_fini(&parser, on_cell, nullptr, this) == 0 ? Quotes::sound : Quotes::open;
  }
  csv_free(&parser);
  if (quotes != Quotes::sound) cells_.clear();
  return quotes;
}

}  // namespace xieta
