#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "markov/chain.hpp"

namespace xieta {

/// A sparse linear program: maximise Σ objective·x, over 0 <= x <= most, subject to the rows.
/// It is solved as it stands, so keep its numbers near 1.
struct LinearProgram {
  enum class Relation { at_most, equal };
  struct Row {
    Relation relation;
    double bound = 0;
  };
  struct Entry {
    Index row = 0;
    double coefficient = 0;
  };
  struct Column {
    double objective = 0;
    std::vector<Entry> entries;  ///< In any order. Those of one row add up.
    double most = std::numeric_limits<double>::infinity();
  };

  std::vector<Row> rows;
  std::vector<Column> columns;
  /// The columns to start from, one for each of the first rows. Other rows start with their slack.
  std::vector<Index> basis;
};

struct Optimum {
  Values columns;  ///< x.
  Values prices;   ///< By row: the solution of the dual program.
};

/// Solves with lp_solve. Empty if no x satisfies the rows; throws BadInput on any other outcome but
/// a proven optimum. lp_solve's claims can be wrong, so check whatever can be checked.
std::optional<Optimum> maximise(const LinearProgram& program);

}  // namespace xieta
