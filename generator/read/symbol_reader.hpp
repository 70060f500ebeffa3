#pragma once

#include <string>
#include <vector>

#include "read/log_format.hpp"
#include "read/names.hpp"
#include "support/numbering.hpp"

namespace xieta {

/// Reads one column as codes, which become the values of a Field once the whole log is known.
class FieldReader {
 public:
  FieldReader(const FieldFormat& format, std::string_view kind);

  void open(const Table& table) { column_ = table.column(format_.column); }
  /// 0 for an empty cell.
  std::size_t read(const Table& table) {
    return plain_ ? 1 + names_.add<std::size_t>(table, column_) : read_described(table);
  }

  /// Whether the column holds names, of which nothing is declared.
  bool is_plain() const { return plain_; }
  /// Whether one code stands for all numbers, so that value() must see every row's, in order.
  bool is_deferred() const { return format_.quantiles > 0; }

  /// `file` is for messages.
  const Field& finish(const std::string& file, std::size_t rows);
  /// The place among the finished field's values.
  std::size_t value(std::size_t code);
  std::size_t size() const { return field_.values.size(); }

 private:
  std::size_t read_described(const Table& table);

  FieldFormat format_;
  bool plain_;
  bool may_be_lost_;  ///< A reading may be missing, but what was sent is always known.
  Column column_;
  Names names_;
  std::vector<std::size_t> places_;  ///< Of each of names_ among the values.
  std::vector<double> deferred_;
  std::size_t settled_ = 0;
  Field field_;
};

/// Reads the columns of an input, or of an output, as provisional numbers.
class SymbolReader {
 public:
  /// `kind` is "inputs" or "outputs".
  SymbolReader(const std::vector<FieldFormat>& formats, std::string_view kind);

  void open(const Table& table);
  std::size_t read(const Table& table) {
    return readers_.size() == 1 ? readers_[0].read(table) : read_several(table);
  }

  /// Returns the alphabet, and sets this side of a Coding.
  std::vector<std::string> finish(const std::string& file, std::size_t rows,
                                  std::vector<Field>& coding);
  /// Whether symbol() must see every row's number, in order.
  bool is_deferred() const;
  /// The place in the finished alphabet.
  std::size_t symbol(std::size_t provisional);

 private:
  std::size_t read_several(const Table& table);

  std::string_view kind_;
  std::vector<FieldReader> readers_;
  std::vector<std::size_t> codes_;
  Numbering<std::vector<std::size_t>> combinations_;
};

}  // namespace xieta
