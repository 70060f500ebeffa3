#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "domain/error.hpp"
#include "domain/ids.hpp"
#include "read/cells.hpp"
#include "read/text_file.hpp"

namespace xieta {

using Column = Id<struct ColumnKind>;

/// A CSV file with a header, read one row at a time. Every table that xieta reads goes through it,
/// and every complaint names the file and the line. docs/formats.md lists the forms that it takes.
class Table {
 public:
  /// A capture comes from a device, which may have printed a banner and the header at every boot.
  enum class Origin { saved, capture };

  /// Lines that stood above a header and were passed over. The first may be a row cut by a reboot.
  struct Skipped {
    std::size_t first_line = 0;
    std::string first_text;
    std::size_t lines = 0;
  };

  /// Reads up to the header: the first line that has all the `required` columns.
  Table(TextFile file, const std::vector<std::string_view>& required, Origin origin);
  Table(const std::string& path, const std::vector<std::string_view>& required)
      : Table(TextFile(path), required, Origin::saved) {}

  const std::vector<std::string>& header() const { return header_; }
  std::optional<Column> find(std::string_view wanted) const;
  /// Throws BadInput if there is none.
  Column column(std::string_view wanted) const;

  /// Moves to the next row that is not blank. Throws BadInput if the table has no rows at all.
  bool next();
  /// Whether the header stood again between this row and the one before.
  bool restarted() const { return restarted_; }
  /// Whether a capture stopped in this row, whose last cell may then be the start of a longer one.
  bool may_be_cut() const { return file_.stopped_in_line() && origin_ == Origin::capture; }
  bool may_be_cut(Column column) const { return may_be_cut() && column + 1 == cells_.size(); }

  /// May be empty. Valid until next().
  std::string_view text(Column column) const { return cells_[column]; }
  /// Text that is not empty. Between semicolons, a number's decimal comma becomes a point, and the
  /// apostrophe that guards a formula is dropped.
  std::string_view symbol(Column column) const {
    const std::string_view cell = text(column);
    return cell.empty() || cell[0] == '\'' || separator_ == ';' ? respelled(column) : cell;
  }
  /// A finite number, with the one decimal mark that the whole table uses.
  double number(Column column) const;
  /// A reward, a cost or a measured value: a number of at most max_amount in size.
  double amount(Column column) const;

  const std::string& name() const { return file_.name(); }
  std::size_t line() const { return line_; }
  std::size_t rows() const { return rows_; }  ///< So far.
  const std::vector<Skipped>& skipped() const { return skipped_; }

  /// Throws BadInput about the current row.
  template <class... Args>
  [[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) const {
    throw BadInput("{}:{}: {}", name(), line_, fmt::format(message, std::forward<Args>(args)...));
  }

 private:
  /// What the numbers so far say about the decimal mark.
  struct DecimalMark {
    char mark = 0;
    std::size_t line = 0;  ///< Where it first stood.
    std::string doubtful;  ///< That number, for as long as the mark may only group thousands.
  };

  std::vector<std::string> find_header(const std::vector<std::string_view>& required);
  void pass_over_title(const std::vector<std::string>& lines,
                       const std::vector<std::string_view>& required);
  void pass_over_banner();
  bool read_line();
  void read_rest_of_record();
  bool is_blank() const;
  bool is_header() const;
  bool fits_header() const;
  std::string_view respelled(Column column) const;
  void note_decimal_mark(std::string_view number, std::size_t place) const;

  TextFile file_;
  Origin origin_;
  char separator_ = ',';
  std::vector<std::string> header_;
  std::string last_heading_;                   ///< As the file spells it.
  std::set<std::string, std::less<>> banner_;  ///< Lines above the header that look like rows.
  std::string_view record_;
  std::string long_record_;  ///< Holds a record of several lines.
  Cells cells_;
  Cells::Quotes quotes_ = Cells::Quotes::sound;
  std::vector<Skipped> skipped_;
  bool restarted_ = false;
  std::size_t line_ = 0;
  std::size_t header_line_ = 0;
  std::size_t rows_ = 0;
  mutable DecimalMark decimal_;
  mutable std::vector<std::string> respelled_;  ///< By column.
};

}  // namespace xieta
