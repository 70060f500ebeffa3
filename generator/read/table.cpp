#include "read/table.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace xieta {

Table::Table(const std::string& path, const std::vector<std::string_view>& required)
    : file_(path), parser_(new csv_parser, [](csv_parser* parser) {
        csv_free(parser);
        delete parser;
      }) {
  csv_init(parser_.get(), CSV_STRICT | CSV_STRICT_FINI);
  if (!read_record()) {
    throw BadInput("{}: the file is empty; it needs a header such as '{}', and rows", name(),
                   fmt::join(required, ","));
  }
  header_line_ = line_;
  for (Column cell : ids<Column>(width())) {
    header_.push_back(absl::AsciiStrToLower(std::string(text(cell))));
  }
  for (const std::string_view wanted : required) column(wanted);
}

std::optional<Column> Table::find(std::string_view wanted) const {
  const auto found = std::ranges::find(header_, wanted);
  if (found == header_.end()) return std::nullopt;
  if (std::ranges::count(header_, wanted) > 1) {
    throw BadInput("{}:{}: two columns are named '{}'; rename one", name(), header_line_, wanted);
  }
  return Column(found - header_.begin());
}

Column Table::column(std::string_view wanted) const {
  if (const auto found = find(wanted)) return *found;
  throw BadInput("{}:{}: no '{}' column among '{:.80}'; add one, or rename it in the header",
                 name(), header_line_, wanted, fmt::format("{}", fmt::join(header_, ",")));
}

bool Table::read_record() {
  const auto on_cell = [](void* data, std::size_t size, void* table) {
    auto& self = *static_cast<Table*>(table);
    self.cells_.append(static_cast<const char*>(data), size);
    self.ends_.push_back(self.cells_.size());
  };
  const auto on_end = [](int, void* table) { static_cast<Table*>(table)->record_ended_ = true; };
  cells_.clear();
  while (cells_.empty()) {
    ends_.assign(1, 0);
    line_ = file_.line_number() + 1;
    for (record_ended_ = false; !record_ended_;) {
      const auto source = file_.next_line();
      if (!source) {
        if (csv_fini(parser_.get(), on_cell, on_end, this) != 0)
          fail("a quote never closes; close it");
        return !cells_.empty();
      }
      if (csv_parse(parser_.get(), source->data(), source->size(), on_cell, on_end, this) !=
          source->size()) {
        fail("a stray quote; put the cell in quotes, and double the quotes inside it");
      }
      if (parser_->entry_pos > max_line_bytes) fail("a quote never closes; close it");
      if (width() == 0 && parser_->entry_pos == 0) break;  // a blank line
    }
  }
  return true;
}

bool Table::next() {
  if (!read_record()) {
    if (rows_ == 0)
      throw BadInput("{}:{}: no rows follow the header; add some", name(), header_line_);
    return false;
  }
  if (width() != header_.size()) {
    fail("the row has {} cells and the header {}; mend or remove the row", width(), header_.size());
  }
  ++rows_;
  return true;
}

std::string_view Table::symbol(Column column) const {
  const std::string_view cell = text(column);
  if (cell.empty()) fail("'{}' is empty; give it a name", header_[column]);
  return cell;
}

double Table::number(Column column) const {
  const std::string_view cell = text(column);
  double value = 0;
  if (!absl::SimpleAtod({cell.data(), cell.size()}, &value) || !std::isfinite(value)) {
    fail("'{}' is '{:.40}'; write a finite number such as 0.5", header_[column], cell);
  }
  return value;
}

}  // namespace xieta
