#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "domain/error.hpp"
#include "domain/ids.hpp"
#include "read/text_file.hpp"

struct csv_parser;

namespace xieta {

using Column = Id<struct ColumnKind>;

/// A CSV file with a header, read one row at a time. Every table that xieta reads goes through it,
/// and every complaint names the file and the line.
class Table {
 public:
  /// Reads the header, which must have the `required` columns. Column names are given in lower
  /// case.
  Table(const std::string& path, const std::vector<std::string_view>& required);

  std::optional<Column> find(std::string_view name) const;
  /// Throws BadInput if there is none.
  Column column(std::string_view name) const;

  /// Moves to the next row that is not blank. Throws BadInput if the table has no rows at all.
  bool next();

  /// May be empty. Valid until next().
  std::string_view text(Column column) const {
    return {cells_.data() + ends_[column], ends_[column + 1] - ends_[column]};
  }
  /// Text that is not empty.
  std::string_view symbol(Column column) const;
  /// A finite number.
  double number(Column column) const;

  const std::string& name() const { return file_.name(); }
  std::size_t line() const { return line_; }

  /// Throws BadInput about the current row.
  template <class... Args>
  [[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) const {
    throw BadInput("{}:{}: {}", name(), line_, fmt::format(message, std::forward<Args>(args)...));
  }

 private:
  bool read_record();
  std::size_t width() const { return ends_.size() - 1; }

  TextFile file_;
  std::unique_ptr<csv_parser, void (*)(csv_parser*)> parser_;
  std::vector<std::string> header_;
  std::string cells_;              ///< The current row's cells, end to end.
  std::vector<std::size_t> ends_;  ///< 0, then where each cell ends.
  bool record_ended_ = false;
  std::size_t line_ = 0;
  std::size_t header_line_ = 0;
  std::size_t rows_ = 0;
};

}  // namespace xieta
