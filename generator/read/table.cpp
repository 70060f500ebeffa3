#include "read/table.hpp"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "domain/log.hpp"
#include "read/limits.hpp"
#include "read/spelling.hpp"

namespace xieta {
namespace {

std::vector<std::string> column_names(const Cells& cells) {
  std::vector<std::string> names(cells.size());
  std::ranges::transform(cells.all(), names.begin(), column_name);
  while (!names.empty() && names.back().empty()) names.pop_back();
  return names;
}

bool is_empty(std::string_view cell) { return cell.empty(); }

/// Whether the mark at `place` may stand between thousands, as in 1,234 but not in 0,234 or 1,23.
bool may_group_thousands(std::string_view number, std::size_t place) {
  const std::size_t first = number.find_first_of("0123456789");
  return first < place && place - first <= 3 && number[first] != '0' &&
         number.size() == place + 4 &&
         number.find_first_not_of("0123456789", place + 1) == std::string_view::npos;
}

std::string with_decimal_point(std::string_view number) {
  std::string text(number);
  std::ranges::replace(text, ',', '.');
  return text;
}

}  // namespace

Table::Table(TextFile file, const std::vector<std::string_view>& required, Origin origin)
    : file_(std::move(file)), origin_(origin) {
  const std::vector<std::string> above = find_header(required);
  if (header_line_ == 0) {
    throw BadInput("{}: the file is empty; it needs a header such as '{}', and rows", name(),
                   fmt::join(required, ","));
  }
  for (const std::string_view wanted : required) column(wanted);
  respelled_.resize(header_.size());
  pass_over_title(above, required);
}

/// Settles on the line and the separator that give most of `required`. Returns the lines above.
std::vector<std::string> Table::find_header(const std::vector<std::string_view>& required) {
  std::vector<std::string> above;
  std::pair<std::size_t, std::size_t> best;  // required columns, then whether there are several
  std::size_t bytes = 0;
  while (above.size() < max_banner_lines && bytes <= max_line_bytes && read_line()) {
    if (record_.find('\0') != std::string_view::npos && origin_ == Origin::saved) {
      fail("this is not text; save the table as CSV in UTF-8");
    }
    for (const char separator : separators) {
      cells_.split(record_, separator);
      const std::vector<std::string> names = column_names(cells_);
      if (names.size() > max_columns) fail("over {} columns; is this a table?", max_columns);
      const std::size_t found = std::ranges::count_if(required, [&](std::string_view wanted) {
        return std::ranges::count(names, column_name(wanted)) > 0;
      });
      const std::pair score(found, std::min<std::size_t>(names.size(), 2));
      if (score <= best) continue;
      std::tie(best, header_, header_line_, separator_) = std::tie(score, names, line_, separator);
      last_heading_ = cells_[names.size() - 1];
    }
    if (best.first == required.size()) break;
    bytes += above.emplace_back(record_).size();
  }
  return above;
}

void Table::pass_over_title(const std::vector<std::string>& lines,
                            const std::vector<std::string_view>& required) {
  for (line_ = 1; line_ <= lines.size(); ++line_) {
    const std::string& text = lines[line_ - 1];
    quotes_ = cells_.split(text, separator_);
    if (is_blank()) continue;
    if (skipped_.empty()) skipped_.push_back({line_, shown(text)});
    ++skipped_.back().lines;
    if (!fits_header()) continue;
    banner_.insert(text);
    const auto is_value = [&](std::string_view wanted) {
      const std::string_view cell = cells_[column(wanted)];
      const bool is_prose = cell.find_first_of(" :=") != std::string_view::npos;
      return !cell.empty() && !(is_prose && origin_ == Origin::capture);
    };
    if (std::ranges::all_of(required, is_value)) {
      fail("this looks like a row, but the header is on line {}; move it down or remove it",
           header_line_);
    }
  }
}

/// A line that is no row must begin a banner, which holds no rows and ends in the header.
void Table::pass_over_banner() {
  const std::size_t first = line_;
  const std::string fault =
      quotes_ == Cells::Quotes::stray
          ? "a stray quote; put the cell in quotes, and double the quotes inside it"
      : fits_header()
          ? "a row like this also stands above the header; move the header up"
          : fmt::format("the row has {} cells and the header {}; mend or remove the row",
                        cells_.size(), header_.size());
  skipped_.push_back({first, shown(record_)});
  while (origin_ == Origin::capture && line_ - first < max_banner_lines) {
    if (!is_blank()) {
      if (is_header()) return;
      if (fits_header() && !banner_.contains(record_)) break;
      ++skipped_.back().lines;
    }
    if (!read_line()) break;
  }
  line_ = first;
  fail("{}", fault);
}

std::optional<Column> Table::find(std::string_view wanted) const {
  const auto found = std::ranges::find(header_, column_name(wanted));
  if (found == header_.end()) return std::nullopt;
  if (std::ranges::count(header_, *found) > 1) {
    throw BadInput("{}:{}: two columns are named '{}'; rename one", name(), header_line_,
                   shown(wanted));
  }
  return Column(found - header_.begin());
}

Column Table::column(std::string_view wanted) const {
  if (const auto found = find(wanted)) return *found;
  throw BadInput("{}:{}: no '{}' column among '{}'; {}", name(), header_line_, shown(wanted),
                 shown(fmt::format("{}", fmt::join(header_, ","))),
                 origin_ == Origin::capture
                     ? "rename one, or name the columns in a spec ('xieta init' starts one)"
                     : "add one, or rename it in the header");
}

bool Table::read_line() {
  const std::optional<std::string_view> text = file_.next_line();
  if (!text) return false;
  record_ = *text;
  line_ = file_.line_number();
  quotes_ = cells_.split(record_, separator_);
  return true;
}

void Table::read_rest_of_record() {
  long_record_ = record_;
  for (bool open = true; open;) {
    const std::optional<std::string_view> text = file_.next_line();
    if (!text || long_record_.size() > max_line_bytes) fail("a quote never closes; close it");
    (long_record_ += '\n') += *text;
    open = std::ranges::count(*text, '"') % 2 == 0;
  }
  record_ = long_record_;
  quotes_ = cells_.split(record_, separator_);
}

bool Table::is_blank() const {
  return quotes_ == Cells::Quotes::sound && std::ranges::all_of(cells_.all(), is_empty);
}

bool Table::fits_header() const {
  return cells_.size() >= header_.size() &&
         std::all_of(cells_.all().begin() + header_.size(), cells_.all().end(), is_empty);
}

bool Table::is_header() const {
  return cells_.size() >= header_.size() &&
         std::ranges::equal(cells_[header_.size() - 1], last_heading_, {}, absl::ascii_tolower,
                            absl::ascii_tolower) &&
         column_names(cells_) == header_;
}

bool Table::next() {
  restarted_ = false;
  while (read_line()) {
    if (quotes_ == Cells::Quotes::open) read_rest_of_record();
    if (is_blank()) continue;
    if (!fits_header() || (!banner_.empty() && banner_.contains(record_) && !is_header())) {
      pass_over_banner();
    }
    if (!is_header()) {
      ++rows_;
      return true;
    }
    restarted_ = true;
  }
  if (rows_ == 0) {
    throw BadInput("{}:{}: no rows follow the header; add some", name(), header_line_);
  }
  if (!decimal_.doubtful.empty()) {
    throw BadInput("{}:{}: '{}' may have decimals or thousands; drop the mark, or add a digit",
                   name(), decimal_.line, decimal_.doubtful);
  }
  return false;
}

std::string_view Table::respelled(Column column) const {
  const std::string_view cell = text(column);
  if (cell.empty()) fail("'{}' is empty; give it a name", shown(header_[column]));
  if (cell[0] == '\'' && is_formula(cell)) return cell.substr(1);
  if (separator_ != ';' || cell.find(',') == std::string_view::npos) return cell;
  respelled_[column] = with_decimal_point(cell);
  return parse_number(respelled_[column]) ? respelled_[column] : cell;
}

double Table::number(Column column) const {
  const std::string_view cell = text(column);
  const std::size_t mark =
      std::ranges::find_if(cell, [](char c) { return c == '.' || c == ','; }) - cell.begin();
  const bool has_mark = mark < cell.size();
  const std::optional<double> value =
      has_mark && cell[mark] == ',' ? parse_number(with_decimal_point(cell)) : parse_number(cell);
  if (!value)
    fail("'{}' is '{}'; write a finite number such as 0.5", shown(header_[column]), shown(cell));
  if (has_mark) note_decimal_mark(cell, mark);
  return *value;
}

double Table::amount(Column column) const {
  const double value = number(column);
  if (std::abs(value) > max_amount) {
    fail("'{}' is '{}'; keep it between {:g} and {:g}", shown(header_[column]), shown(text(column)),
         -max_amount, max_amount);
  }
  return value;
}

void Table::note_decimal_mark(std::string_view number, std::size_t place) const {
  const char mark = number[place];
  if (decimal_.mark == 0) {
    const bool usual = mark == (separator_ == ';' ? ',' : '.');
    decimal_ = {mark, line_, usual ? "" : std::string(number)};
  }
  if (mark != decimal_.mark) {
    fail("'{}' has '{}' and line {} has '{}'; use one decimal mark, and none for thousands",
         shown(number), mark, decimal_.line, decimal_.mark);
  }
  if (!decimal_.doubtful.empty() && !may_group_thousands(number, place)) decimal_.doubtful.clear();
}

}  // namespace xieta
